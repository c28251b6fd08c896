# Recorded from v0.2.0 by "make record-release". DO NOT EDIT.
cloud:
  certificates:
  - created_at: "2027-01-02T11:17:15Z"
    id: 5abf3b9b-5305-4825-85cf-e47971f33e71
    name: shop
    not_after: "2027-04-02T11:17:15Z"
    sha1_fingerprint: 0000000000000000000000000fa498db6c34e56c
    state: verified
    type: lets_encrypt
  - created_at: "2027-01-02T11:17:27Z"
    dns_names:
    - app.test
    id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
    name: mooring-d77a0c1fbe-37a8eec1ce19687dc50e3934-017d141ace64
    not_after: "2111-12-13T11:17:27Z"
    sha1_fingerprint: 9701f523e88ad86671c6d3bda150177da74bb158
    state: verified
    type: custom
  droplets:
  - GPU: false
    ID: 400000001
    IPv6: false
    Name: node-1
    NoPublicIP: false
    PrivateIPv4: 10.110.0.1
    PublicIPv4: 198.18.0.1
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags:
    - mooring:d77a0c1fbec15bdb:aecdbee6c96b
    - mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - GPU: false
    ID: 400000002
    IPv6: false
    Name: node-2
    NoPublicIP: false
    PrivateIPv4: 10.110.0.2
    PublicIPv4: 198.18.0.2
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags:
    - mooring:d77a0c1fbec15bdb:aecdbee6c96b
    - mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - GPU: false
    ID: 400000003
    IPv6: false
    Name: edge
    NoPublicIP: false
    PrivateIPv4: 10.110.0.3
    PublicIPv4: 198.18.0.3
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags:
    - mooring:d77a0c1fbec15bdb:15d1be397b08
    - mooring:d77a0c1fbec15bdb:aecdbee6c96b
    - mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - GPU: false
    ID: 400000018
    IPv6: false
    Name: foreign-conflict
    NoPublicIP: false
    PrivateIPv4: 10.110.0.18
    PublicIPv4: 198.18.0.18
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags: null
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - GPU: false
    ID: 400000026
    IPv6: false
    Name: foreign-waiting
    NoPublicIP: false
    PrivateIPv4: 10.110.0.26
    PublicIPv4: 198.18.0.26
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags: null
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - GPU: false
    ID: 400000029
    IPv6: false
    Name: foreign-granted
    NoPublicIP: false
    PrivateIPv4: 10.110.0.29
    PublicIPv4: 198.18.0.29
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags: null
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - GPU: false
    ID: 400000031
    IPv6: false
    Name: of-another-cluster
    NoPublicIP: false
    PrivateIPv4: 10.110.0.31
    PublicIPv4: 198.18.0.31
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags: null
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  loadBalancers:
  - created_at: "2027-01-02T11:17:15Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 30896
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 4df9de05-fb02-417d-896b-4553c8e407f6
    ip: 198.18.0.4
    name: adopted
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:aecdbee6c96b
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall:
      allow:
      - cidr:10.0.0.0/8
    forwarding_rules:
    - entry_port: 5432
      entry_protocol: tcp
      target_port: 5432
      target_protocol: tcp
    - entry_port: 53
      entry_protocol: udp
      target_port: 53
      target_protocol: udp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 30379
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 2459459b-ab4f-4336-8930-2395c72e7747
    ip: 10.110.0.5
    name: internal
    network: INTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:15d1be397b08
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    ip: 198.18.0.6
    name: departing
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    ip: 198.18.0.7
    name: retained
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    enable_backend_keepalive: true
    enable_proxy_protocol: true
    firewall:
      allow:
      - cidr:192.0.2.0/24
      - ip:198.51.100.7
      deny:
      - ip:192.0.2.9
    forwarding_rules:
    - entry_port: 80
      entry_protocol: http
      target_port: 30717
      target_protocol: http
    - certificate_id: 5abf3b9b-5305-4825-85cf-e47971f33e71
      entry_port: 443
      entry_protocol: https
      target_port: 30413
      target_protocol: http
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /up
      port: 30717
      protocol: http
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 120
    id: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    ip: 198.18.0.8
    ipv6: 2001:db8::8
    name: tls
    network: EXTERNAL
    network_stack: DUALSTACK
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    redirect_http_to_https: true
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 2
    status: active
    sticky_sessions:
      cookie_name: session
      cookie_ttl_seconds: 300
      type: cookies
    tag: mooring:d77a0c1fbec15bdb:aecdbee6c96b
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: STRONG
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: d8d4bb9d-57de-4bbd-8787-6d471467bd45
    ip: 198.18.0.9
    name: kept
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    ip: 198.18.0.11
    name: errored
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: errored
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    ip: 198.18.0.12
    name: rebound
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 394ad3ae-2103-47b5-804d-f361f400b09a
    ip: 198.18.0.13
    name: disowned
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: cecfdf75-e7f7-4668-87fa-2f5668240346
    ip: 198.18.0.14
    name: orphaned
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389
    ip: 198.18.0.15
    name: a82747d1bacc445fcbd212800a073f8d
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: f18e14a5-36b7-432f-8b64-3b9539fee606
    ip: 198.18.0.16
    name: moved
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:20Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 30533
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 93cab505-ecbf-4600-81ac-42e908e7c867
    ip: 198.18.0.17
    name: moved-here
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:aecdbee6c96b
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:20Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000018
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 10
      healthy_threshold: 3
      path: /
      port: 80
      protocol: http
      response_timeout_seconds: 5
      unhealthy_threshold: 5
    http_idle_timeout_seconds: 60
    id: 3e0619b8-e0a4-4314-8725-be6c59a6c410
    ip: 198.18.0.19
    name: conflict
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:26Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: b8db7c81-5803-46c8-836b-13643e2469fd
    ip: 198.18.0.20
    name: lost
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 36d9d007-63fb-4f03-8f79-b92517a07c33
    ip: 198.18.0.21
    name: provisioning
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: new
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 31505
      target_protocol: tcp
    - certificate_id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
      entry_port: 443
      entry_protocol: https
      target_port: 32170
      target_protocol: http
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: dca0af20-0cba-4921-825a-fc36f06bd99d
    ip: 198.18.0.22
    ipv6: 2001:db8::16
    name: uploaded
    network: EXTERNAL
    network_stack: DUALSTACK
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:aecdbee6c96b
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 30425
      target_protocol: tcp
    - certificate_id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
      entry_port: 443
      entry_protocol: https
      target_port: 31772
      target_protocol: http
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 7b229676-af7a-454c-8670-d640bc1734ff
    ip: 198.18.0.23
    ipv6: 2001:db8::17
    name: front
    network: EXTERNAL
    network_stack: DUALSTACK
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 2
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:aecdbee6c96b
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    firewall:
      allow:
      - cidr:192.0.2.0/24
    forwarding_rules:
    - entry_port: 5432
      entry_protocol: tcp
      target_port: 5432
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 0275c03f-37df-4d40-8525-88a6e299624b
    ip: 198.18.0.24
    name: mesh
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000031
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: be078b96-d442-40fc-89f2-00098393474e
    ip: 198.18.0.25
    name: taken
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000026
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 10
      healthy_threshold: 3
      path: /
      port: 80
      protocol: http
      response_timeout_seconds: 5
      unhealthy_threshold: 5
    http_idle_timeout_seconds: 60
    id: a9a162ba-865a-4c1d-8800-c5a573b5df2a
    ip: 198.18.0.27
    name: waiting
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 0049909a-4069-41fe-8205-074de82f5a6f
    ip: 198.18.0.28
    name: let-go
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000029
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 10
      healthy_threshold: 3
      path: /
      port: 80
      protocol: http
      response_timeout_seconds: 5
      unhealthy_threshold: 5
    http_idle_timeout_seconds: 60
    id: 610a7e33-91c2-49d0-88f2-2a4481de51c3
    ip: 198.18.0.30
    name: granted
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:37Z"
    disable_lets_encrypt_dns_records: false
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 80
      target_protocol: tcp
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /healthz
      port: 10256
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: 7ceb5dc1-0978-4196-82e6-cacc7e1ad7bd
    ip: 198.18.0.32
    name: unanswered
    network: EXTERNAL
    network_stack: IPV4
    project_id: 0319dd3b-9680-428a-84e1-ae79898c1d24
    region:
      available: true
      features:
      - ipv6
      - metadata
      name: NYC3
      sizes:
      - s-2vcpu-4gb
      slug: nyc3
    size_unit: 1
    status: active
    sticky_sessions:
      type: none
    tag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  project: 0319dd3b-9680-428a-84e1-ae79898c1d24
  serial: 32
  tags:
  - mooring:d77a0c1fbec15bdb:15d1be397b08
  - mooring:d77a0c1fbec15bdb:aecdbee6c96b
  - mooring:d77a0c1fbec15bdb:24ca7dbe5d90
  - k8s-cluster:prod
  - team:web
  uuid: 1d4f13a4-c76e-4658-81a3-0885ca9b8600
  vpcs:
  - default: true
    id: 9344ed7e-8b16-4801-82eb-602ef05f929b
    name: default-nyc3
    region: nyc3
objects:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-02T11:17:13Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:kubernetes.io/metadata.name: {}
      manager: kube-apiserver
      operation: Update
      time: "2027-01-02T11:17:13Z"
    name: kube-system
    uid: cb4d6561-cd44-47e2-b78d-91194fd5aa1c
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  data:
    clusterID: cb4d6561-cd44-47e2-b78d-91194fd5aa1c
    clusterName: prod
    region: nyc3
    txtOwnerID: cb4d6561-cd44-47e2-b78d-91194fd5aa1c
    vpcID: 9344ed7e-8b16-4801-82eb-602ef05f929b
  kind: ConfigMap
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:clusterID: {}
          f:clusterName: {}
          f:region: {}
          f:txtOwnerID: {}
          f:vpcID: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:18Z"
    name: mooring-cluster-info
    namespace: kube-system
    uid: dac53316-2538-407a-87d1-0ffa89e72964
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2027-01-02T11:17:15Z"
    labels:
      pool: edge
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:pool: {}
        f:spec:
          f:providerID: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    name: edge
    uid: 36dc5387-890a-4761-a65c-da3261fa3673
  spec:
    providerID: digitalocean://400000003
  status:
    addresses:
    - address: edge
      type: Hostname
    - address: 10.110.0.3
      type: InternalIP
    - address: 198.18.0.3
      type: ExternalIP
    conditions:
    - lastHeartbeatTime: null
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2027-01-02T11:17:15Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:providerID: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    name: node-1
    uid: 55a66c62-abb3-41d6-b4cb-6fad2512a0cd
  spec:
    providerID: digitalocean://400000001
  status:
    addresses:
    - address: node-1
      type: Hostname
    - address: 10.110.0.1
      type: InternalIP
    - address: 198.18.0.1
      type: ExternalIP
    conditions:
    - lastHeartbeatTime: null
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2027-01-02T11:17:15Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:providerID: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    name: node-2
    uid: dd099b5f-b38a-4f76-ac4c-786a5feb42c5
  spec:
    providerID: digitalocean://400000002
  status:
    addresses:
    - address: node-2
      type: Hostname
    - address: 10.110.0.2
      type: InternalIP
    - address: 198.18.0.2
      type: ExternalIP
    conditions:
    - lastHeartbeatTime: null
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 4df9de05-fb02-417d-896b-4553c8e407f6
      service.beta.kubernetes.io/do-loadbalancer-name: adopted
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubernetes.digitalocean.com/load-balancer-id: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:18Z"
    name: adopted
    namespace: default
    uid: c34e165e-88da-4fd0-a990-76596ca17e74
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.12.185
    clusterIPs:
    - 10.245.12.185
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30896
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: Load balancer "adopted" (4df9de05-fb02-417d-896b-4553c8e407f6) serves
        at 198.18.0.4.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=68eea1bc773f6d6d loadBalancerID=4df9de05-fb02-417d-896b-4553c8e407f6
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.4
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-name: conflict
    creationTimestamp: "2027-01-02T11:17:20Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:20Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:21Z"
    name: conflict
    namespace: default
    uid: 383a48ef-17eb-489f-b227-945f5c2e4db6
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.15.204
    clusterIPs:
    - 10.245.15.204
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32091
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: 'service.beta.kubernetes.io/do-loadbalancer-name "conflict" is taken
        by load balancer 3e0619b8-e0a4-4314-8725-be6c59a6c410, which serves another
        cluster or other Droplets. DigitalOcean said: "There is already a load balancer
        with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000037").
        Choose another name: that one is in use. The Service goes ahead by itself
        once the name is free.'
      reason: LoadBalancerNameConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: 'service.beta.kubernetes.io/do-loadbalancer-name "conflict" is taken
        by load balancer 3e0619b8-e0a4-4314-8725-be6c59a6c410, which serves another
        cluster or other Droplets. DigitalOcean said: "There is already a load balancer
        with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000037").
        Choose another name: that one is in use. The Service goes ahead by itself
        once the name is free.'
      reason: LoadBalancerNameConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=26bedc23b6a704b9
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
      service.beta.kubernetes.io/do-loadbalancer-name: departing
    creationTimestamp: "2027-01-02T11:17:15Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2027-01-02T11:17:37Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:20Z"
    name: departing
    namespace: default
    uid: 66c74d04-4084-4a54-8371-967452562dc7
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.11.53
    clusterIPs:
    - 10.245.11.53
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30899
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "departing" (15c0dc8b-70f5-436f-8123-1c9d3b85cc5c) serves
        at 198.18.0.6.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=4b602d5292d0f525 loadBalancerID=15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.6
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 394ad3ae-2103-47b5-804d-f361f400b09a
      service.beta.kubernetes.io/do-loadbalancer-name: disowned
      service.kubernetes.io/do-loadbalancer-disown: "true"
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
            f:service.kubernetes.io/do-loadbalancer-disown: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:20Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:21Z"
    name: disowned
    namespace: default
    uid: ea3bd82a-b0e6-4a50-bf7c-40fcd2a415d7
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.128
    clusterIPs:
    - 10.245.4.128
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30094
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: service.kubernetes.io/do-loadbalancer-disown is true, so no load balancer
        is created, adopted or changed for this Service. Remove it to have one managed.
      reason: Disowned
      status: Unknown
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: service.kubernetes.io/do-loadbalancer-disown is true, so no load balancer
        is created, adopted or changed for this Service. Remove it to have one managed.
      reason: Disowned
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=7ce4cc7ae918c7b0
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.13
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
      service.beta.kubernetes.io/do-loadbalancer-name: errored
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:21Z"
    name: errored
    namespace: default
    uid: 9def1e8b-2763-491f-a796-8ad70c4d3a3f
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.5.185
    clusterIPs:
    - 10.245.5.185
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32119
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: 'Load balancer "errored" (1b791604-77cd-4aa3-8300-0103a2ccb3ca) is
        errored. It is not replaced, because that would lose its IP: ask DigitalOcean''s
        support.'
      reason: LoadBalancerErrored
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: 'Load balancer "errored" (1b791604-77cd-4aa3-8300-0103a2ccb3ca) is
        errored. It is not replaced, because that would lose its IP: ask DigitalOcean''s
        support.'
      reason: LoadBalancerErrored
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=1ec98485045bc038 loadBalancerID=1b791604-77cd-4aa3-8300-0103a2ccb3ca
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.11
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-shared: front
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-shared: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:29Z"
    name: front-http
    namespace: default
    uid: cea45f57-8114-40a4-8371-fbf7913902ec
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.13.212
    clusterIPs:
    - 10.245.13.212
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30425
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: SharedLoadBalancer front serves at 198.18.0.23.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=5afb826dedbed16f
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.23
        ipMode: VIP
      - ip: 2001:db8::17
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-certificate-secret: shop-tls
      service.beta.kubernetes.io/do-loadbalancer-shared: front
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-certificate-secret: {}
            f:service.beta.kubernetes.io/do-loadbalancer-shared: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":443,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:29Z"
    name: front-https
    namespace: default
    uid: 4f65cd79-ffb7-4374-b8a9-ca7e5d8a7721
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.3.36
    clusterIPs:
    - 10.245.3.36
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-443
      nodePort: 31772
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: SharedLoadBalancer front serves at 198.18.0.23.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=8c51ca779adc8bdf
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.23
        ipMode: Proxy
      - ip: 2001:db8::17
        ipMode: Proxy
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 610a7e33-91c2-49d0-88f2-2a4481de51c3
      service.beta.kubernetes.io/do-loadbalancer-name: granted
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubernetes.digitalocean.com/load-balancer-id: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    name: granted
    namespace: default
    uid: c46a282c-bf8d-479e-8787-61874becc4b9
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.15.167
    clusterIPs:
    - 10.245.15.167
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32734
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "610a7e33-91c2-49d0-88f2-2a4481de51c3"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/granted.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "610a7e33-91c2-49d0-88f2-2a4481de51c3"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/granted.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=4be096602f3334dc
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 2459459b-ab4f-4336-8930-2395c72e7747
      service.beta.kubernetes.io/do-loadbalancer-name: internal
      service.beta.kubernetes.io/do-loadbalancer-network: INTERNAL
      service.beta.kubernetes.io/do-loadbalancer-node-selector: pool=edge
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
            f:service.beta.kubernetes.io/do-loadbalancer-network: {}
            f:service.beta.kubernetes.io/do-loadbalancer-node-selector: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:loadBalancerSourceRanges: {}
          f:ports:
            .: {}
            k:{"port":53,"protocol":"UDP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
            k:{"port":5432,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:20Z"
    name: internal
    namespace: default
    uid: 244752b5-5873-4671-99a2-1096e9781d13
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.14.207
    clusterIPs:
    - 10.245.14.207
    externalTrafficPolicy: Local
    healthCheckNodePort: 30379
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerSourceRanges:
    - 10.0.0.0/8
    ports:
    - name: tcp-5432
      nodePort: 32209
      port: 5432
      protocol: TCP
      targetPort: 5432
    - name: udp-53
      nodePort: 32568
      port: 53
      protocol: UDP
      targetPort: 53
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "internal" (2459459b-ab4f-4336-8930-2395c72e7747) serves
        at 10.110.0.5.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=91ad5128952319f7 loadBalancerID=2459459b-ab4f-4336-8930-2395c72e7747
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 10.110.0.5
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: d8d4bb9d-57de-4bbd-8787-6d471467bd45
      service.beta.kubernetes.io/do-loadbalancer-deletion-policy: retain
      service.beta.kubernetes.io/do-loadbalancer-name: kept
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-deletion-policy: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:20Z"
    name: kept
    namespace: default
    uid: 152e2e1c-a980-46f3-a0e1-d695f0265fd3
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.1.244
    clusterIPs:
    - 10.245.1.244
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31687
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "kept" (d8d4bb9d-57de-4bbd-8787-6d471467bd45) serves
        at 198.18.0.9.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=3d0e6e6b9b101195 loadBalancerID=d8d4bb9d-57de-4bbd-8787-6d471467bd45
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.9
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: b8db7c81-5803-46c8-836b-13643e2469fd
      service.beta.kubernetes.io/do-loadbalancer-name: lost
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:27Z"
    name: lost
    namespace: default
    uid: 806e1824-1999-41a6-8ae0-98b5f186f875
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.12.91
    clusterIPs:
    - 10.245.12.91
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31568
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: Load balancer "lost" (b8db7c81-5803-46c8-836b-13643e2469fd) serves
        at 198.18.0.20.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=eeed889d4730a7ae loadBalancerID=b8db7c81-5803-46c8-836b-13643e2469fd
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.20
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-shared: mesh
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-shared: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":5432,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:29Z"
    name: mesh-database
    namespace: default
    uid: 56789392-f53b-41eb-b5e5-9abac13e8837
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.3.126
    clusterIPs:
    - 10.245.3.126
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-5432
      nodePort: 31472
      port: 5432
      protocol: TCP
      targetPort: 5432
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: SharedLoadBalancer mesh serves at 198.18.0.24.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=9d4bea3025bce1ed
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.24
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 93cab505-ecbf-4600-81ac-42e908e7c867
      service.beta.kubernetes.io/do-loadbalancer-name: moved-here
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubernetes.digitalocean.com/load-balancer-id: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:20Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:21Z"
    name: moved
    namespace: default
    uid: 0b372159-2319-4a96-beff-0f5665579a6f
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.6.183
    clusterIPs:
    - 10.245.6.183
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30533
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "moved-here" (93cab505-ecbf-4600-81ac-42e908e7c867) serves
        at 198.18.0.17.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=807ddb188ad79727 loadBalancerID=93cab505-ecbf-4600-81ac-42e908e7c867
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.17
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:20Z"
    name: plain
    namespace: default
    uid: 82747d1b-acc4-45fc-bd21-2800a073f8d0
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.8.171
    clusterIPs:
    - 10.245.8.171
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32722
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "a82747d1bacc445fcbd212800a073f8d" (a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389)
        serves at 198.18.0.15.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=6a6ef58ea0d63cd2 loadBalancerID=a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.15
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 36d9d007-63fb-4f03-8f79-b92517a07c33
      service.beta.kubernetes.io/do-loadbalancer-name: provisioning
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    name: provisioning
    namespace: default
    uid: 68bcf497-01cd-42b9-a1fc-030de83a2c6c
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.57
    clusterIPs:
    - 10.245.4.57
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31985
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: Load balancer "provisioning" (36d9d007-63fb-4f03-8f79-b92517a07c33)
        is being provisioned.
      reason: Provisioning
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: Load balancer "provisioning" (36d9d007-63fb-4f03-8f79-b92517a07c33)
        is being provisioned.
      reason: Provisioning
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=6be19cf40e4b4703 loadBalancerID=36d9d007-63fb-4f03-8f79-b92517a07c33
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
      service.beta.kubernetes.io/do-loadbalancer-name: rebound
    creationTimestamp: "2027-01-02T11:17:21Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:21Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:21Z"
    name: rebound
    namespace: default
    uid: b0f251ae-57b1-4a99-b0fd-60b5e027a6bd
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.11.87
    clusterIPs:
    - 10.245.11.87
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31493
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: Load balancer "rebound" (3dfcbc7b-f616-4c23-8169-1cf7cbe226c0) serves
        at 198.18.0.12.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=d2026a8efb44f59a loadBalancerID=3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.12
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: be078b96-d442-40fc-89f2-00098393474e
      service.beta.kubernetes.io/do-loadbalancer-name: taken
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:31Z"
    name: taken
    namespace: default
    uid: ec10f5e8-e223-41bb-9064-2e314d6bde2d
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.75
    clusterIPs:
    - 10.245.4.75
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31616
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: 'Another cluster has taken load balancer "taken" (be078b96-d442-40fc-89f2-00098393474e):
        it was given Droplets that are not this cluster''s. It is left alone. To take
        it anyway, a cluster admin runs: kubectl mooring adopt default/taken. For
        a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name and
        set service.kubernetes.io/do-loadbalancer-disown to true until the Service
        says Disowned.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: 'Another cluster has taken load balancer "taken" (be078b96-d442-40fc-89f2-00098393474e):
        it was given Droplets that are not this cluster''s. It is left alone. To take
        it anyway, a cluster admin runs: kubectl mooring adopt default/taken. For
        a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name and
        set service.kubernetes.io/do-loadbalancer-disown to true until the Service
        says Disowned.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=fef2414ec0b57f91 loadBalancerID=be078b96-d442-40fc-89f2-00098393474e
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.25
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
      service.beta.kubernetes.io/do-loadbalancer-allow-rules: cidr:192.0.2.0/24,ip:198.51.100.7
      service.beta.kubernetes.io/do-loadbalancer-certificate-id: 5abf3b9b-5305-4825-85cf-e47971f33e71
      service.beta.kubernetes.io/do-loadbalancer-deny-rules: ip:192.0.2.9
      service.beta.kubernetes.io/do-loadbalancer-enable-backend-keepalive: "true"
      service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol: "true"
      service.beta.kubernetes.io/do-loadbalancer-healthcheck-path: /up
      service.beta.kubernetes.io/do-loadbalancer-hostname: shop.example.com
      service.beta.kubernetes.io/do-loadbalancer-http-idle-timeout-seconds: "120"
      service.beta.kubernetes.io/do-loadbalancer-name: tls
      service.beta.kubernetes.io/do-loadbalancer-override-health-check: ""
      service.beta.kubernetes.io/do-loadbalancer-protocol: http
      service.beta.kubernetes.io/do-loadbalancer-redirect-http-to-https: "true"
      service.beta.kubernetes.io/do-loadbalancer-size-unit: "2"
      service.beta.kubernetes.io/do-loadbalancer-sticky-sessions-cookie-name: session
      service.beta.kubernetes.io/do-loadbalancer-sticky-sessions-cookie-ttl: "300"
      service.beta.kubernetes.io/do-loadbalancer-sticky-sessions-type: cookies
      service.beta.kubernetes.io/do-loadbalancer-tls-cipher-policy: STRONG
    creationTimestamp: "2027-01-02T11:17:15Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-allow-rules: {}
            f:service.beta.kubernetes.io/do-loadbalancer-certificate-id: {}
            f:service.beta.kubernetes.io/do-loadbalancer-deny-rules: {}
            f:service.beta.kubernetes.io/do-loadbalancer-enable-backend-keepalive: {}
            f:service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol: {}
            f:service.beta.kubernetes.io/do-loadbalancer-healthcheck-path: {}
            f:service.beta.kubernetes.io/do-loadbalancer-hostname: {}
            f:service.beta.kubernetes.io/do-loadbalancer-http-idle-timeout-seconds: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
            f:service.beta.kubernetes.io/do-loadbalancer-override-health-check: {}
            f:service.beta.kubernetes.io/do-loadbalancer-protocol: {}
            f:service.beta.kubernetes.io/do-loadbalancer-redirect-http-to-https: {}
            f:service.beta.kubernetes.io/do-loadbalancer-size-unit: {}
            f:service.beta.kubernetes.io/do-loadbalancer-sticky-sessions-cookie-name: {}
            f:service.beta.kubernetes.io/do-loadbalancer-sticky-sessions-cookie-ttl: {}
            f:service.beta.kubernetes.io/do-loadbalancer-sticky-sessions-type: {}
            f:service.beta.kubernetes.io/do-loadbalancer-tls-cipher-policy: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
            k:{"port":443,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:15Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:20Z"
    name: tls
    namespace: default
    uid: 89cc0fb2-22dd-4c93-a07a-85770195fd0d
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.6.0
    clusterIPs:
    - 10.245.6.0
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30717
      port: 80
      protocol: TCP
      targetPort: 80
    - name: tcp-443
      nodePort: 30413
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "tls" (de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6) serves at
        198.18.0.8. It is REGIONAL because service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol
        does not work on a network load balancer, and the type is fixed at creation.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=97895aa504d6e6b1 loadBalancerID=de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - hostname: shop.example.com
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-name: unanswered
    creationTimestamp: "2027-01-02T11:17:37Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:37Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:37Z"
    name: unanswered
    namespace: default
    uid: e14c325c-1838-4e7e-a346-c7fc6734e91c
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.10.65
    clusterIPs:
    - 10.245.10.65
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32211
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-name: unsent
    creationTimestamp: "2027-01-02T11:17:37Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:37Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:37Z"
    name: unsent
    namespace: default
    uid: f525d2de-6e7c-442e-989f-ad1c5e87d368
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.3.7
    clusterIPs:
    - 10.245.3.7
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32375
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: dca0af20-0cba-4921-825a-fc36f06bd99d
      service.beta.kubernetes.io/do-loadbalancer-certificate-secret: shop-tls
      service.beta.kubernetes.io/do-loadbalancer-name: uploaded
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:service.beta.kubernetes.io/do-loadbalancer-certificate-secret: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
            k:{"port":443,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:loadBalancer:
            f:ingress: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:29Z"
    name: uploaded
    namespace: default
    uid: 95d5909d-1757-463b-ad93-bcc1ab3b0e13
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.6.180
    clusterIPs:
    - 10.245.6.180
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31505
      port: 80
      protocol: TCP
      targetPort: 80
    - name: tcp-443
      nodePort: 32170
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: Load balancer "uploaded" (dca0af20-0cba-4921-825a-fc36f06bd99d) serves
        at 198.18.0.22. It is REGIONAL because service.beta.kubernetes.io/do-loadbalancer-certificate-secret
        does not work on a network load balancer, and the type is fixed at creation.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=713d9a060b55d036 loadBalancerID=dca0af20-0cba-4921-825a-fc36f06bd99d
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.22
        ipMode: Proxy
      - ip: 2001:db8::16
        ipMode: Proxy
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: a9a162ba-865a-4c1d-8800-c5a573b5df2a
      service.beta.kubernetes.io/do-loadbalancer-name: waiting
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - service.kubernetes.io/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"service.kubernetes.io/load-balancer-cleanup": {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerObserved"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:27Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubernetes.digitalocean.com/load-balancer-id: {}
            f:service.beta.kubernetes.io/do-loadbalancer-name: {}
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    name: waiting
    namespace: default
    uid: c24dd819-ed65-499c-a51d-983ddd3acd27
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.7.235
    clusterIPs:
    - 10.245.7.235
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31458
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "a9a162ba-865a-4c1d-8800-c5a573b5df2a"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/waiting.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "a9a162ba-865a-4c1d-8800-c5a573b5df2a"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/waiting.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=5c0a9c1e80748c2a
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 5
    labels:
      mooring.dev/load-balancer-id: 4df9de05-fb02-417d-896b-4553c8e407f6
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:adopted: {}
          f:deletionPolicy: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:19Z"
    name: default.adopted
    uid: c0159a44-38d9-41a5-9bb9-600fbce82270
  spec:
    adopted: true
    deletionPolicy: retain
    lastIDAnnotation: 4df9de05-fb02-417d-896b-4553c8e407f6
    lastName: adopted
    loadBalancerID: 4df9de05-fb02-417d-896b-4553c8e407f6
    nodeSelector: ""
    service:
      name: adopted
      namespace: default
      uid: c34e165e-88da-4fd0-a990-76596ca17e74
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 2c48cd4c85:2c48cd4c85
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 5d4686f6ad:5d4686f6ad
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.4
    name: adopted
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/adopted
    size: 1
    type: REGIONAL
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 3
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:lastName: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
        f:status:
          .: {}
          f:message: {}
          f:phase: {}
          f:reason: {}
          f:service: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:21Z"
    name: default.conflict
    uid: 309e5fb5-3368-4fb8-bb1e-38735e3cf482
  spec:
    deletionPolicy: delete
    lastName: conflict
    service:
      name: conflict
      namespace: default
      uid: 383a48ef-17eb-489f-b227-945f5c2e4db6
  status:
    message: 'service.beta.kubernetes.io/do-loadbalancer-name "conflict" is taken
      by load balancer 3e0619b8-e0a4-4314-8725-be6c59a6c410, which serves another
      cluster or other Droplets. DigitalOcean said: "There is already a load balancer
      with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000037").
      Choose another name: that one is in use. The Service goes ahead by itself once
      the name is free.'
    phase: Pending
    reason: LoadBalancerNameConflict
    service: default/conflict
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 4
    labels:
      mooring.dev/load-balancer-id: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deleting: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:37Z"
    name: default.departing
    uid: c2d4a580-ded1-4f69-a871-51b6dbb55122
  spec:
    deleting: true
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    lastName: departing
    loadBalancerID: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    nodeSelector: ""
    service:
      name: departing
      namespace: default
      uid: 66c74d04-4084-4a54-8371-967452562dc7
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 32cf0cf2a6:32cf0cf2a6
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.6
    name: departing
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/departing
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 4
    labels:
      mooring.dev/load-balancer-id: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:erroredSince: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:21Z"
    name: default.errored
    uid: 8fe6cd26-1699-45a7-be9b-70fffbd2c81a
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    lastName: errored
    loadBalancerID: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    nodeSelector: ""
    service:
      name: errored
      namespace: default
      uid: 9def1e8b-2763-491f-a796-8ad70c4d3a3f
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 138bb025f5:138bb025f5
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    erroredSince: "2027-01-02T11:17:21Z"
    ip: 198.18.0.11
    name: errored
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/errored
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    generation: 3
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:awaitedID: {}
          f:deletionPolicy: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
        f:status:
          .: {}
          f:message: {}
          f:phase: {}
          f:reason: {}
          f:service: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:grant:
            .: {}
            f:dropletIDs: {}
            f:loadBalancerID: {}
            f:serviceUID: {}
      manager: Go-http-client
      operation: Update
      time: "2027-01-02T11:17:38Z"
    name: default.granted
    uid: c1c9c2de-d93f-4fff-80ea-0d4df8814d91
  spec:
    awaitedID: 610a7e33-91c2-49d0-88f2-2a4481de51c3
    deletionPolicy: delete
    grant:
      dropletIDs:
      - 400000029
      loadBalancerID: 610a7e33-91c2-49d0-88f2-2a4481de51c3
      serviceUID: c46a282c-bf8d-479e-8787-61874becc4b9
    service:
      name: granted
      namespace: default
      uid: c46a282c-bf8d-479e-8787-61874becc4b9
  status:
    message: 'kubernetes.digitalocean.com/load-balancer-id "610a7e33-91c2-49d0-88f2-2a4481de51c3"
      asks for a load balancer, but it serves Droplets that are not this cluster''s.
      To take it anyway, a cluster admin runs: kubectl mooring adopt default/granted.
      For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
      and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
    phase: Pending
    reason: LoadBalancerOwnershipConflict
    service: default/granted
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 3
    labels:
      mooring.dev/load-balancer-id: 2459459b-ab4f-4336-8930-2395c72e7747
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:allow:
            .: {}
            f:own: {}
            f:sources: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:20Z"
    name: default.internal
    uid: 4a5e55c3-9ac2-4224-8686-7466af5969c0
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 2459459b-ab4f-4336-8930-2395c72e7747
    lastName: internal
    loadBalancerID: 2459459b-ab4f-4336-8930-2395c72e7747
    nodeSelector: pool=edge
    service:
      name: internal
      namespace: default
      uid: 244752b5-5873-4671-99a2-1096e9781d13
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    allow:
      own: true
      sources:
      - cidr:10.0.0.0/8
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: 6869d59fd1:6869d59fd1
      forwarding rules: 746c7ab70b:746c7ab70b
      health check: 05563632c7:05563632c7
      idle timeout: f79f071ab5:f79f071ab5
      name: 3bed2cb3a3:3bed2cb3a3
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 10.110.0.5
    name: internal
    network: INTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/internal
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 3
    labels:
      mooring.dev/load-balancer-id: d8d4bb9d-57de-4bbd-8787-6d471467bd45
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:20Z"
    name: default.kept
    uid: 48af361f-9927-4085-a7fb-030c5f12086f
  spec:
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: d8d4bb9d-57de-4bbd-8787-6d471467bd45
    lastName: kept
    loadBalancerID: d8d4bb9d-57de-4bbd-8787-6d471467bd45
    nodeSelector: ""
    service:
      name: kept
      namespace: default
      uid: 152e2e1c-a980-46f3-a0e1-d695f0265fd3
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 79f076abdd:79f076abdd
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.9
    name: kept
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/kept
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 7
    labels:
      mooring.dev/load-balancer-id: b8db7c81-5803-46c8-836b-13643e2469fd
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:lostID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:27Z"
    name: default.lost
    uid: 6bfb590b-c1e8-4803-a44b-9a17fc79717f
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: b8db7c81-5803-46c8-836b-13643e2469fd
    lastName: lost
    loadBalancerID: b8db7c81-5803-46c8-836b-13643e2469fd
    lostID: 7823453b-804e-41e6-8d4d-886e35c55f73
    nodeSelector: ""
    service:
      name: lost
      namespace: default
      uid: 806e1824-1999-41a6-8ae0-98b5f186f875
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 76f75e6129:76f75e6129
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.20
    name: lost
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/lost
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 9
    labels:
      mooring.dev/load-balancer-id: 93cab505-ecbf-4600-81ac-42e908e7c867
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:adopted: {}
          f:deletionPolicy: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:22Z"
    name: default.moved
    uid: e09b7f26-d423-434d-92c4-eef9a9d32b56
  spec:
    adopted: true
    deletionPolicy: retain
    lastIDAnnotation: 93cab505-ecbf-4600-81ac-42e908e7c867
    lastName: moved-here
    loadBalancerID: 93cab505-ecbf-4600-81ac-42e908e7c867
    nodeSelector: ""
    service:
      name: moved
      namespace: default
      uid: 0b372159-2319-4a96-beff-0f5665579a6f
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: dc5a3a012b:dc5a3a012b
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 4178196211:4178196211
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.17
    name: moved-here
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/moved
    size: 1
    type: REGIONAL
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 5
    labels:
      mooring.dev/load-balancer-id: cecfdf75-e7f7-4668-87fa-2f5668240346
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:released: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:22Z"
    name: default.orphaned
    uid: 42cd107a-1e06-479e-8650-3ef65d5d8a21
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: cecfdf75-e7f7-4668-87fa-2f5668240346
    lastName: orphaned
    loadBalancerID: cecfdf75-e7f7-4668-87fa-2f5668240346
    nodeSelector: ""
    released: Orphaned
    service:
      name: orphaned
      namespace: default
      uid: bd77d93f-1361-4d02-b763-f18419eec46f
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 6f1aaf37cc:6f1aaf37cc
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.14
    name: orphaned
    network: EXTERNAL
    phase: Orphaned
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/orphaned
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 3
    labels:
      mooring.dev/load-balancer-id: a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:20Z"
    name: default.plain
    uid: e9be9204-b010-486c-b91c-75903004e3bd
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389
    loadBalancerID: a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389
    nodeSelector: ""
    service:
      name: plain
      namespace: default
      uid: 82747d1b-acc4-45fc-bd21-2800a073f8d0
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 56c6d7fe16:56c6d7fe16
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.15
    name: a82747d1bacc445fcbd212800a073f8d
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/plain
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    generation: 2
    labels:
      mooring.dev/load-balancer-id: 36d9d007-63fb-4f03-8f79-b92517a07c33
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:provisioningSince: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:27Z"
    name: default.provisioning
    uid: 317de12c-6570-4323-bbd7-a810fea46a41
  spec:
    deletionPolicy: delete
    idAnnotation: Due
    lastName: provisioning
    loadBalancerID: 36d9d007-63fb-4f03-8f79-b92517a07c33
    nodeSelector: ""
    provisioningSince: "2027-01-02T11:17:27Z"
    service:
      name: provisioning
      namespace: default
      uid: 68bcf497-01cd-42b9-a1fc-030de83a2c6c
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 70d5830a59:70d5830a59
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    name: provisioning
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/provisioning
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 7
    labels:
      mooring.dev/load-balancer-id: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:adopted: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:21Z"
    name: default.rebound
    uid: cf190f03-acf2-420a-b895-272e2aa9673a
  spec:
    adopted: true
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    lastName: rebound
    loadBalancerID: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    nodeSelector: ""
    service:
      name: rebound
      namespace: default
      uid: b0f251ae-57b1-4a99-b0fd-60b5e027a6bd
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: e647f94eff:e647f94eff
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.12
    name: rebound
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/rebound
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 4
    labels:
      mooring.dev/load-balancer-id: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:released: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:21Z"
    name: default.retained
    uid: 8a958eec-2c49-4752-81dd-e48b31335c14
  spec:
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    lastName: retained
    loadBalancerID: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    nodeSelector: ""
    released: Retained
    service:
      name: retained
      namespace: default
      uid: 2e3380fd-3b8f-4e99-80d0-4990e655cec6
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: ca67bd59cc:ca67bd59cc
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.7
    name: retained
    network: EXTERNAL
    phase: Retained
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/retained
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    generation: 4
    labels:
      mooring.dev/load-balancer-id: be078b96-d442-40fc-89f2-00098393474e
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
          f:taken: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:31Z"
    name: default.taken
    uid: 745db3ea-fd0a-4121-a6a4-338be11e5f3d
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: be078b96-d442-40fc-89f2-00098393474e
    lastName: taken
    loadBalancerID: be078b96-d442-40fc-89f2-00098393474e
    nodeSelector: ""
    service:
      name: taken
      namespace: default
      uid: ec10f5e8-e223-41bb-9064-2e314d6bde2d
    tags:
    - k8s-cluster:prod
    - team:web
    taken: true
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 88f28b6149:88f28b6149
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 99341d56cc:99341d56cc
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.25
    name: taken
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/taken
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 3
    labels:
      mooring.dev/load-balancer-id: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:certificate:
            .: {}
            f:id: {}
            f:name: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:regionalFor: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:allow:
            .: {}
            f:own: {}
            f:sources: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:deny:
            .: {}
            f:own: {}
            f:sources: {}
          f:ip: {}
          f:ipv6: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:20Z"
    name: default.tls
    uid: fbd3a157-e023-49be-b855-7d70f6042e88
  spec:
    certificate:
      id: 5abf3b9b-5305-4825-85cf-e47971f33e71
      name: shop
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    lastName: tls
    loadBalancerID: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    nodeSelector: ""
    regionalFor: service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol
    service:
      name: tls
      namespace: default
      uid: 89cc0fb2-22dd-4c93-a07a-85770195fd0d
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    allow:
      own: true
      sources:
      - cidr:192.0.2.0/24
      - ip:198.51.100.7
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b8d31e8527:b8d31e8527
      TLS cipher policy: dcd2295c21:dcd2295c21
      backend keepalive: b8d31e8527:b8d31e8527
      firewall: 7122aed8f9:7122aed8f9
      forwarding rules: 386cdc045b:386cdc045b
      health check: d4245f4a9f:d4245f4a9f
      idle timeout: a92bebd7bd:a92bebd7bd
      name: b7e651cbb4:b7e651cbb4
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b8d31e8527:b8d31e8527
      size: d4735e3a26:d4735e3a26
      sticky sessions: 2ce8e3058b:2ce8e3058b
    cipherPolicy: STRONG
    deny:
      own: true
      sources:
      - ip:192.0.2.9
    ip: 198.18.0.8
    ipv6: 2001:db8::8
    name: tls
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/tls
    size: 2
    type: REGIONAL
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:37Z"
    generation: 1
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:intents: {}
          f:lastName: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
        f:status:
          .: {}
          f:phase: {}
          f:service: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:37Z"
    name: default.unanswered
    uid: e80a2c71-19e2-4d07-a310-4ee3e8a1f106
  spec:
    deletionPolicy: delete
    intents:
    - dropletTag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
      healthCheck: http:10256 /healthz
      name: unanswered
      ports:
      - tcp:80:80
      region: nyc3
      time: "2027-01-02T11:17:37.720177Z"
      type: REGIONAL_NETWORK
      vpc: 9344ed7e-8b16-4801-82eb-602ef05f929b
    lastName: unanswered
    service:
      name: unanswered
      namespace: default
      uid: e14c325c-1838-4e7e-a346-c7fc6734e91c
  status:
    phase: Pending
    service: default/unanswered
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:37Z"
    generation: 1
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:intents: {}
          f:lastName: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
        f:status:
          .: {}
          f:phase: {}
          f:service: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:37Z"
    name: default.unsent
    uid: 586a4f56-ca49-483e-ab14-28b04b0ba6b8
  spec:
    deletionPolicy: delete
    intents:
    - dropletTag: mooring:d77a0c1fbec15bdb:24ca7dbe5d90
      healthCheck: http:10256 /healthz
      name: unsent
      ports:
      - tcp:80:80
      region: nyc3
      time: "2027-01-02T11:17:37.747677Z"
      type: REGIONAL_NETWORK
      vpc: 9344ed7e-8b16-4801-82eb-602ef05f929b
    lastName: unsent
    service:
      name: unsent
      namespace: default
      uid: f525d2de-6e7c-442e-989f-ad1c5e87d368
  status:
    phase: Pending
    service: default/unsent
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    generation: 3
    labels:
      mooring.dev/load-balancer-id: dca0af20-0cba-4921-825a-fc36f06bd99d
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:idAnnotation: {}
          f:lastIDAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:regionalFor: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:ipv6: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:29Z"
    name: default.uploaded
    uid: b04a9ab7-0268-4266-a580-cfdf84ae7f9c
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: dca0af20-0cba-4921-825a-fc36f06bd99d
    lastName: uploaded
    loadBalancerID: dca0af20-0cba-4921-825a-fc36f06bd99d
    nodeSelector: ""
    regionalFor: service.beta.kubernetes.io/do-loadbalancer-certificate-secret
    service:
      name: uploaded
      namespace: default
      uid: 95d5909d-1757-463b-ad93-bcc1ab3b0e13
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 34d467aef7:34d467aef7
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 3cef1b245d:3cef1b245d
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.22
    ipv6: 2001:db8::16
    name: uploaded
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/uploaded
    size: 1
    type: REGIONAL
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    generation: 2
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:awaitedID: {}
          f:deletionPolicy: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
        f:status:
          .: {}
          f:message: {}
          f:phase: {}
          f:reason: {}
          f:service: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:27Z"
    name: default.waiting
    uid: b48b5d61-e3f7-40de-a90b-df0faa26c200
  spec:
    awaitedID: a9a162ba-865a-4c1d-8800-c5a573b5df2a
    deletionPolicy: delete
    service:
      name: waiting
      namespace: default
      uid: c24dd819-ed65-499c-a51d-983ddd3acd27
  status:
    message: 'kubernetes.digitalocean.com/load-balancer-id "a9a162ba-865a-4c1d-8800-c5a573b5df2a"
      asks for a load balancer, but it serves Droplets that are not this cluster''s.
      To take it anyway, a cluster admin runs: kubectl mooring adopt default/waiting.
      For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
      and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
    phase: Pending
    reason: LoadBalancerOwnershipConflict
    service: default/waiting
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 1
    labels:
      mooring.dev/load-balancer-id: f18e14a5-36b7-432f-8b64-3b9539fee606
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:loadBalancerID: {}
          f:released: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
        f:status:
          .: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:21Z"
    name: lb-f18e14a5-36b7-432f-8b64-3b9539fee606
    uid: 3f0d2001-3789-45ee-86e4-9dde153e567a
  spec:
    loadBalancerID: f18e14a5-36b7-432f-8b64-3b9539fee606
    released: Orphaned
    service:
      name: moved
      namespace: default
      uid: 0b372159-2319-4a96-beff-0f5665579a6f
  status:
    cipherPolicy: DEFAULT
    ip: 198.18.0.16
    name: moved
    network: EXTERNAL
    phase: Orphaned
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/moved
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    generation: 4
    labels:
      mooring.dev/load-balancer-id: 7b229676-af7a-454c-8670-d640bc1734ff
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:holders: {}
          f:idAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:ipv6: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:29Z"
    name: slb.mooring.dev.front
    uid: ded6698b-b9d9-4762-9a4a-8f3aa3a8aab9
  spec:
    deletionPolicy: delete
    holders:
    - ports:
      - 80/tcp
      service: default/front-http
    - ports:
      - 443/tcp
      service: default/front-https
    idAnnotation: Due
    lastName: front
    loadBalancerID: 7b229676-af7a-454c-8670-d640bc1734ff
    nodeSelector: ""
    service:
      name: front
      namespace: slb.mooring.dev
      uid: c0f72468-f532-4b94-8f35-87fef5f9b4c2
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: df66b1e41d:df66b1e41d
      forwarding rules: 49af9ba989:49af9ba989
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 2d8d693177:2d8d693177
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: d4735e3a26:d4735e3a26
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.23
    ipv6: 2001:db8::17
    name: front
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: slb.mooring.dev/front
    size: 2
    type: REGIONAL
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    generation: 3
    labels:
      mooring.dev/load-balancer-id: 0275c03f-37df-4d40-8525-88a6e299624b
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:mooring.dev/load-balancer-id: {}
        f:spec:
          .: {}
          f:deletionPolicy: {}
          f:holders: {}
          f:idAnnotation: {}
          f:lastName: {}
          f:loadBalancerID: {}
          f:nodeSelector: {}
          f:service:
            .: {}
            f:name: {}
            f:namespace: {}
            f:uid: {}
          f:tags: {}
        f:status:
          .: {}
          f:allow:
            .: {}
            f:own: {}
            f:sources: {}
          f:applied:
            .: {}
            f:Let's Encrypt DNS records: {}
            f:PROXY protocol: {}
            f:TLS cipher policy: {}
            f:backend keepalive: {}
            f:firewall: {}
            f:forwarding rules: {}
            f:health check: {}
            f:idle timeout: {}
            f:name: {}
            f:project: {}
            f:redirect to HTTPS: {}
            f:size: {}
            f:sticky sessions: {}
          f:cipherPolicy: {}
          f:ip: {}
          f:name: {}
          f:network: {}
          f:phase: {}
          f:project: {}
          f:service: {}
          f:size: {}
          f:type: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:29Z"
    name: slb.mooring.dev.mesh
    uid: 7f7d152f-84d0-41eb-8cb7-8a6f6c893b26
  spec:
    deletionPolicy: delete
    holders:
    - ports:
      - 5432/tcp
      service: default/mesh-database
    idAnnotation: Due
    lastName: mesh
    loadBalancerID: 0275c03f-37df-4d40-8525-88a6e299624b
    nodeSelector: ""
    service:
      name: mesh
      namespace: slb.mooring.dev
      uid: dae8853c-c2cf-43e1-b6e7-ea230e76cafc
    tags:
    - k8s-cluster:prod
    - team:web
  status:
    allow:
      own: true
      sources:
      - cidr:192.0.2.0/24
    applied:
      Let's Encrypt DNS records: b8d31e8527:b8d31e8527
      PROXY protocol: b4dc66dde8:b4dc66dde8
      TLS cipher policy: 89dbf71048:89dbf71048
      backend keepalive: b4dc66dde8:b4dc66dde8
      firewall: bb76c92ee5:bb76c92ee5
      forwarding rules: 963e7ab02a:963e7ab02a
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: d30ca7a7a3:d30ca7a7a3
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.24
    name: mesh
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: slb.mooring.dev/mesh
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: v1
  data:
    clusterUID: cb4d6561-cd44-47e2-b78d-91194fd5aa1c
    droplets: 400000001 400000002 400000003
    letGo: 0049909a-4069-41fe-8205-074de82f5a6f 394ad3ae-2103-47b5-804d-f361f400b09a
      3dfcbc7b-f616-4c23-8169-1cf7cbe226c0 4df9de05-fb02-417d-896b-4553c8e407f6 5dff34b7-b412-48a2-84b3-d47a6e9382fb
      93cab505-ecbf-4600-81ac-42e908e7c867 cecfdf75-e7f7-4668-87fa-2f5668240346 f18e14a5-36b7-432f-8b64-3b9539fee606
  kind: ConfigMap
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:clusterUID: {}
          f:droplets: {}
          f:letGo: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:31Z"
    name: mooring-cluster-history
    namespace: kube-system
    uid: 8c3e003c-cf36-4880-90b2-404550e8eb72
- apiVersion: v1
  data:
    default: '{"version":"v0.2.0","token":"Accepted","tokenSince":"2027-01-02T11:17:18Z","allowance":"Ample"}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:default: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:18Z"
    name: mooring-controller-status
    namespace: kube-system
    uid: 483dafcd-5879-447e-a986-f9c175886af2
- apiVersion: v1
  data:
    tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJZRENDQVFhZ0F3SUJBZ0lVU1Y2Z2QyU3dnakVoeVlPRW0xbzFiNm5ZM1p3d0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXhNR2FYTnpkV1Z5TUNBWERUSXlNREV3TXpFeE1UY3lOMW9ZRHpJeE1URXhNakV6TVRFeApOekkzV2pBVE1SRXdEd1lEVlFRREV3aGhjSEF1ZEdWemREQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VICkEwSUFCTDltd293ZkprcnJsT2YrMnljbzNvRUhHM01QN3dITmhCd3NIVjk1V0dQNWpkeW9BWSthZzFsM09kS2wKRmJydERFeC9kRE5VV1BHU3lzWmVTbnAxS2p5ak9EQTJNQjhHQTFVZEl3UVlNQmFBRkVYc29TVyt0cVczc0VRVQowcjRyZ29TYTc1eGFNQk1HQTFVZEVRUU1NQXFDQ0dGd2NDNTBaWE4wTUFvR0NDcUdTTTQ5QkFNQ0EwZ0FNRVVDCklBN042dEJMeGl1T3RhQkt2RzNyeEdFVTQwaitFbWUrWngrK0FIVGlzT0dqQWlFQW03MmRrcWl2N3Zta2x3Y2gKeWhqVUt4a3dSdFdaZ3BnUXZsQlNhYXZsYm0wPQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlCaURDQ0FTNmdBd0lCQWdJVWFPakpadVhXL1AzdDFyWU9ERjBSSWQ1M0dxZ3dDZ1lJS29aSXpqMEVBd0l3CkVERU9NQXdHQTFVRUF4TUZkWEJ3WlhJd0lCY05NVGN3TVRBeU1URXhOekkzV2hnUE1qRXlOekF4TURJeE1URTMKTWpkYU1CRXhEekFOQmdOVkJBTVRCbWx6YzNWbGNqQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQQpCRWowVXJkZlgrVTduOVRtWEx0UWluTHhWcVllbWFpazgvc013dXZmWW1HUmMyNzBzRDlsOTk1ZHZ2WXJIMHkyCmVUeDIvcEJ1WW1sUE1RczBRSUdOY2Rtall6QmhNQTRHQTFVZER3RUIvd1FFQXdJQ0JEQVBCZ05WSFJNQkFmOEUKQlRBREFRSC9NQjBHQTFVZERnUVdCQlJGN0tFbHZyYWx0N0JFRk5LK0s0S0VtdStjV2pBZkJnTlZIU01FR0RBVwpnQlQrU2N4R3pxdzFmWDMxNzJ5OXFlQzR3WkxqRERBS0JnZ3Foa2pPUFFRREFnTklBREJGQWlFQWpsMit4cjY4CnBVWXZaS3llRlRBc3ZvTHVlZDR5YVpWZnJTZklVNFJBc1hzQ0lDYmloOVdsZ2o2Zys1WDR4N1l5UERCaFFRRFcKeUtQR1FrZTRNNTh2RDlrTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlCaFRDQ0FTeWdBd0lCQWdJVWUwVkNKUzhRQTRqVGhoOEp5UTBVWkJZNC96Z3dDZ1lJS29aSXpqMEVBd0l3CkR6RU5NQXNHQTFVRUF4TUVjbTl2ZERBZ0Z3MHhOekF4TURJeE1URTNNamRhR0E4eU1USTNNREV3TWpFeE1UY3kKTjFvd0VERU9NQXdHQTFVRUF4TUZkWEJ3WlhJd1dUQVRCZ2NxaGtqT1BRSUJCZ2dxaGtqT1BRTUJCd05DQUFRbwpYMGxMTVVVY1VDbXZIeEU0N09iU1VkVHphVnk5bUhicmxhTnViYWYyRnlnMXZGYjV2bnAxR09aMFJRZ0tLTHJLCmprd1czaEdmeTlZMTFta1k2NHpzbzJNd1lUQU9CZ05WSFE4QkFmOEVCQU1DQWdRd0R3WURWUjBUQVFIL0JBVXcKQXdFQi96QWRCZ05WSFE0RUZnUVUva25NUnM2c05YMTk5ZTlzdmFuZ3VNR1M0d3d3SHdZRFZSMGpCQmd3Rm9BVQpHS09adGhQYnh6MGE3a0JndHBvcWs0dng3cjR3Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnUWpFM1c2ZGs4M3FmClJWQmtNUi8vOGhpUWUrdHJzOE9yNHYzOVZkOTh1cUFDSUU1NnI3d2dXUXdZS0FQQW4rb2JvMStvOFNTSHovdngKZkEvVDRaektuQ216Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
    tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ25tUUpqSUluRlBkdGtacWUKM2xpRnpzcnA5RWdDR1NBNU5iVEp5KzFGNzFTaFJBTkNBQVMvWnNLTUh5Wks2NVRuL3RzbktONkJCeHR6RCs4Qgp6WVFjTEIxZmVWaGorWTNjcUFHUG1vTlpkem5TcFJXNjdReE1mM1F6VkZqeGtzckdYa3A2ZFNvOAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
  kind: Secret
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:tls.crt: {}
          f:tls.key: {}
        f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    name: shop-tls
    namespace: default
    uid: 0741ce32-6d91-4ea2-a597-d367747695ab
  type: kubernetes.io/tls
- apiVersion: mooring.dev/v1alpha1
  kind: SharedLoadBalancer
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - mooring.dev/shared-load-balancer
    generation: 1
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/shared-load-balancer": {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:allowedNamespaces: {}
          f:loadBalancerClass: {}
          f:settings:
            .: {}
            f:name: {}
            f:size-unit: {}
            f:type: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:addresses: {}
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:observedGeneration: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:observedGeneration: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:holders: {}
          f:members: {}
          f:name: {}
          f:rules: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:29Z"
    name: front
    uid: c0f72468-f532-4b94-8f35-87fef5f9b4c2
  spec:
    allowedNamespaces:
    - default
    loadBalancerClass: ""
    settings:
      name: front
      size-unit: "2"
      type: REGIONAL
  status:
    addresses:
    - 198.18.0.23
    - 2001:db8::17
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: Load balancer "front" (7b229676-af7a-454c-8670-d640bc1734ff) serves
        at 198.18.0.23.
      observedGeneration: 1
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: All settings are applied.
      observedGeneration: 1
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    holders:
    - ports:
      - 80/tcp
      service: default/front-http
    - ports:
      - 443/tcp
      service: default/front-https
    members: 2
    name: front
    rules: 2
- apiVersion: mooring.dev/v1alpha1
  kind: SharedLoadBalancer
  metadata:
    creationTimestamp: "2027-01-02T11:17:27Z"
    finalizers:
    - mooring.dev/shared-load-balancer
    generation: 1
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/shared-load-balancer": {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:allowedNamespaces: {}
          f:loadBalancerClass: {}
          f:settings:
            .: {}
            f:allow-rules: {}
            f:name: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:27Z"
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          .: {}
          f:addresses: {}
          f:conditions:
            .: {}
            k:{"type":"LoadBalancerReady"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:observedGeneration: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"LoadBalancerSynced"}:
              .: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:observedGeneration: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:holders: {}
          f:members: {}
          f:name: {}
          f:rules: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:29Z"
    name: mesh
    uid: dae8853c-c2cf-43e1-b6e7-ea230e76cafc
  spec:
    allowedNamespaces:
    - default
    loadBalancerClass: ""
    settings:
      allow-rules: cidr:192.0.2.0/24
      name: mesh
  status:
    addresses:
    - 198.18.0.24
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: Load balancer "mesh" (0275c03f-37df-4d40-8525-88a6e299624b) serves
        at 198.18.0.24.
      observedGeneration: 1
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: All settings are applied.
      observedGeneration: 1
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    holders:
    - ports:
      - 5432/tcp
      service: default/mesh-database
    members: 1
    name: mesh
    rules: 1
time: "2027-01-02T11:17:38Z"
