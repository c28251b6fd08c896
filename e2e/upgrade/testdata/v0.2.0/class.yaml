# Recorded from v0.2.0 by "make record-release". DO NOT EDIT.
cloud:
  certificates:
  - created_at: "2027-01-02T11:17:18Z"
    id: 5abf3b9b-5305-4825-85cf-e47971f33e71
    name: shop
    not_after: "2027-04-02T11:17:18Z"
    sha1_fingerprint: 0000000000000000000000000fa498db6c34e56c
    state: verified
    type: lets_encrypt
  - created_at: "2027-01-02T11:17:29Z"
    dns_names:
    - app.test
    id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
    name: mooring-0d1f96b7e3-37a8eec1ce19687dc50e3934-6b3eb036a7a9
    not_after: "2111-12-13T11:17:29Z"
    sha1_fingerprint: 3d497966a2cf3d0593f7b18e708bef37ddb4f985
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
    Tags: null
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
    Tags: null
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
    Tags: null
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
    ID: 400000023
    IPv6: false
    Name: foreign-waiting
    NoPublicIP: false
    PrivateIPv4: 10.110.0.23
    PublicIPv4: 198.18.0.23
    PublicIPv6: ""
    Region: nyc3
    Size: s-2vcpu-4gb
    Status: active
    Tags: null
    VPC: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - GPU: false
    ID: 400000026
    IPv6: false
    Name: foreign-granted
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
  - created_at: "2027-01-02T11:17:18Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 30706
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
      target_port: 31522
      target_protocol: http
    - certificate_id: 5abf3b9b-5305-4825-85cf-e47971f33e71
      entry_port: 443
      entry_protocol: https
      target_port: 30897
      target_protocol: http
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /up
      port: 31522
      protocol: http
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 120
    id: 2459459b-ab4f-4336-8930-2395c72e7747
    ip: 198.18.0.5
    ipv6: 2001:db8::5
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: STRONG
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    id: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    ip: 198.18.0.8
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    id: 7823453b-804e-41e6-8d4d-886e35c55f73
    ip: 198.18.0.10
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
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
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    name: a4e3ad20696f5468780bab25276f5b90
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
  - created_at: "2027-01-02T11:17:21Z"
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
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000003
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
      port: 31804
      protocol: http
      proxy_protocol: false
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 60
    id: cecfdf75-e7f7-4668-87fa-2f5668240346
    ip: 10.110.0.14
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:21Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:23Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 32541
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:23Z"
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
  - created_at: "2027-01-02T11:17:28Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:29Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:29Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 32555
      target_protocol: tcp
    - certificate_id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
      entry_port: 443
      entry_protocol: https
      target_port: 30998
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:30Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000023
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
    id: 7b229676-af7a-454c-8670-d640bc1734ff
    ip: 198.18.0.24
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
  - created_at: "2027-01-02T11:17:30Z"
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
    id: 0275c03f-37df-4d40-8525-88a6e299624b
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
  - created_at: "2027-01-02T11:17:30Z"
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
    id: be078b96-d442-40fc-89f2-00098393474e
    ip: 198.18.0.27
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
  - created_at: "2027-01-02T11:17:30Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 32469
      target_protocol: tcp
    - certificate_id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
      entry_port: 443
      entry_protocol: https
      target_port: 31798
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
    id: a9a162ba-865a-4c1d-8800-c5a573b5df2a
    ip: 198.18.0.28
    ipv6: 2001:db8::1c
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:30Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    ip: 198.18.0.29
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:30Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    id: 610a7e33-91c2-49d0-88f2-2a4481de51c3
    ip: 198.18.0.30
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  - created_at: "2027-01-02T11:17:40Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
  project: 0319dd3b-9680-428a-84e1-ae79898c1d24
  serial: 32
  tags:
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
    creationTimestamp: "2027-01-02T11:17:16Z"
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
      time: "2027-01-02T11:17:16Z"
    name: kube-system
    uid: 224ee701-dfa1-40d4-813a-0ee002cf9d6f
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  data:
    clusterID: 224ee701-dfa1-40d4-813a-0ee002cf9d6f
    clusterName: prod
    region: nyc3
    txtOwnerID: 224ee701-dfa1-40d4-813a-0ee002cf9d6f
    vpcID: 9344ed7e-8b16-4801-82eb-602ef05f929b
  kind: ConfigMap
  metadata:
    creationTimestamp: "2027-01-02T11:17:20Z"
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
      time: "2027-01-02T11:17:20Z"
    name: mooring-cluster-info
    namespace: kube-system
    uid: d0e5a37b-5b4c-41f5-b7cb-6d0faf2ff544
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2027-01-02T11:17:18Z"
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
      time: "2027-01-02T11:17:18Z"
    name: edge
    uid: 96ed5c1e-3ef2-421e-855a-a451726e691d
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
    creationTimestamp: "2027-01-02T11:17:18Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:providerID: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:18Z"
    name: node-1
    uid: d244bfaa-78b3-4cd6-be72-0e408f6f8ca0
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
    creationTimestamp: "2027-01-02T11:17:18Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:providerID: {}
      manager: pin-up.test
      operation: Update
      time: "2027-01-02T11:17:18Z"
    name: node-2
    uid: 8867c547-4a43-4271-b961-d415843f0631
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
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:22Z"
    name: adopted
    namespace: default
    uid: 51785562-ebf4-4fb1-b2bc-76fdae629fb1
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.13.208
    clusterIPs:
    - 10.245.13.208
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 30706
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:22Z"
      message: Load balancer "adopted" (4df9de05-fb02-417d-896b-4553c8e407f6) serves
        at 198.18.0.4.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:22Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:22Z"
      message: revision=4369fb83285938b3 loadBalancerID=4df9de05-fb02-417d-896b-4553c8e407f6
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
    creationTimestamp: "2027-01-02T11:17:23Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:23Z"
    name: conflict
    namespace: default
    uid: f6bd93e0-6bf6-4061-96ef-cd84c94989d4
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.7.210
    clusterIPs:
    - 10.245.7.210
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 30766
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: 'service.beta.kubernetes.io/do-loadbalancer-name "conflict" is taken
        by load balancer 3e0619b8-e0a4-4314-8725-be6c59a6c410, which serves another
        cluster or other Droplets. DigitalOcean said: "There is already a load balancer
        with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000023").
        Choose another name: that one is in use. The Service goes ahead by itself
        once the name is free.'
      reason: LoadBalancerNameConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: 'service.beta.kubernetes.io/do-loadbalancer-name "conflict" is taken
        by load balancer 3e0619b8-e0a4-4314-8725-be6c59a6c410, which serves another
        cluster or other Droplets. DigitalOcean said: "There is already a load balancer
        with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000023").
        Choose another name: that one is in use. The Service goes ahead by itself
        once the name is free.'
      reason: LoadBalancerNameConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: revision=4a4a934dca4c95b5
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 7823453b-804e-41e6-8d4d-886e35c55f73
      service.beta.kubernetes.io/do-loadbalancer-name: departing
    creationTimestamp: "2027-01-02T11:17:18Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2027-01-02T11:17:40Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
    name: departing
    namespace: default
    uid: bcf22d47-03b3-4243-b136-e9f67c04f8c3
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.167
    clusterIPs:
    - 10.245.4.167
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 31062
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: Load balancer "departing" (7823453b-804e-41e6-8d4d-886e35c55f73) serves
        at 198.18.0.10.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=12ea56b74f026443 loadBalancerID=7823453b-804e-41e6-8d4d-886e35c55f73
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.10
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: f18e14a5-36b7-432f-8b64-3b9539fee606
      service.beta.kubernetes.io/do-loadbalancer-name: disowned
      service.kubernetes.io/do-loadbalancer-disown: "true"
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:23Z"
    name: disowned
    namespace: default
    uid: e3c3a7d5-cd39-4eaf-bb57-5b03c9ac5582
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.250
    clusterIPs:
    - 10.245.4.250
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32747
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: service.kubernetes.io/do-loadbalancer-disown is true, so no load balancer
        is created, adopted or changed for this Service. Remove it to have one managed.
      reason: Disowned
      status: Unknown
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: service.kubernetes.io/do-loadbalancer-disown is true, so no load balancer
        is created, adopted or changed for this Service. Remove it to have one managed.
      reason: Disowned
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=fce20d4955134afb
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.16
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
      service.beta.kubernetes.io/do-loadbalancer-name: errored
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
    name: errored
    namespace: default
    uid: 79fd0a11-3223-426e-95b4-0bbee219089f
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.253
    clusterIPs:
    - 10.245.4.253
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32160
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: 'Load balancer "errored" (de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6) is
        errored. It is not replaced, because that would lose its IP: ask DigitalOcean''s
        support.'
      reason: LoadBalancerErrored
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: 'Load balancer "errored" (de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6) is
        errored. It is not replaced, because that would lose its IP: ask DigitalOcean''s
        support.'
      reason: LoadBalancerErrored
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=a0541d691d6e1a81 loadBalancerID=de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.8
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-shared: front
    creationTimestamp: "2027-01-02T11:17:29Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:29Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
    name: front-http
    namespace: default
    uid: a50268dc-958a-4bb9-81ab-0292720a217b
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.5.148
    clusterIPs:
    - 10.245.5.148
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32469
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: SharedLoadBalancer front serves at 198.18.0.28.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: revision=1e84536f12a3e726
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.28
        ipMode: VIP
      - ip: 2001:db8::1c
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      service.beta.kubernetes.io/do-loadbalancer-certificate-secret: shop-tls
      service.beta.kubernetes.io/do-loadbalancer-shared: front
    creationTimestamp: "2027-01-02T11:17:30Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:30Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
    name: front-https
    namespace: default
    uid: 4fda9cc2-2bbe-4148-9d9f-3b54a487101a
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.13.238
    clusterIPs:
    - 10.245.13.238
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-443
      nodePort: 31798
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: SharedLoadBalancer front serves at 198.18.0.28.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: revision=082038cef18bce91
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.28
        ipMode: Proxy
      - ip: 2001:db8::1c
        ipMode: Proxy
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: be078b96-d442-40fc-89f2-00098393474e
      service.beta.kubernetes.io/do-loadbalancer-name: granted
    creationTimestamp: "2027-01-02T11:17:30Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:30Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:30Z"
    name: granted
    namespace: default
    uid: f523f6c4-86d0-416d-aeaf-85939d50b977
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.10.108
    clusterIPs:
    - 10.245.10.108
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 30294
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "be078b96-d442-40fc-89f2-00098393474e"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/granted.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "be078b96-d442-40fc-89f2-00098393474e"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/granted.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: revision=6a7e1212635a375f
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: cecfdf75-e7f7-4668-87fa-2f5668240346
      service.beta.kubernetes.io/do-loadbalancer-name: internal
      service.beta.kubernetes.io/do-loadbalancer-network: INTERNAL
      service.beta.kubernetes.io/do-loadbalancer-node-selector: pool=edge
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
    name: internal
    namespace: default
    uid: 305c253a-5f64-4e71-9b77-ee4edcc730fe
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.11.73
    clusterIPs:
    - 10.245.11.73
    externalTrafficPolicy: Local
    healthCheckNodePort: 31804
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    loadBalancerSourceRanges:
    - 10.0.0.0/8
    ports:
    - name: tcp-5432
      nodePort: 30641
      port: 5432
      protocol: TCP
      targetPort: 5432
    - name: udp-53
      nodePort: 30747
      port: 53
      protocol: UDP
      targetPort: 53
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: Load balancer "internal" (cecfdf75-e7f7-4668-87fa-2f5668240346) serves
        at 10.110.0.14.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=a5215776d83b7fc1 loadBalancerID=cecfdf75-e7f7-4668-87fa-2f5668240346
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 10.110.0.14
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
      service.beta.kubernetes.io/do-loadbalancer-deletion-policy: retain
      service.beta.kubernetes.io/do-loadbalancer-name: kept
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
    name: kept
    namespace: default
    uid: c4f36903-85bf-45bb-b50f-1d6a557f5064
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.10.107
    clusterIPs:
    - 10.245.10.107
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32711
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: Load balancer "kept" (5dff34b7-b412-48a2-84b3-d47a6e9382fb) serves
        at 198.18.0.7.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=254e49b65aa348ec loadBalancerID=5dff34b7-b412-48a2-84b3-d47a6e9382fb
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.7
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: b8db7c81-5803-46c8-836b-13643e2469fd
      service.beta.kubernetes.io/do-loadbalancer-name: lost
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
    name: lost
    namespace: default
    uid: a13e9b7d-8ffe-46c3-89e7-0cb674943020
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.9.227
    clusterIPs:
    - 10.245.9.227
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 30467
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: Load balancer "lost" (b8db7c81-5803-46c8-836b-13643e2469fd) serves
        at 198.18.0.20.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=5858980c73d25acf loadBalancerID=b8db7c81-5803-46c8-836b-13643e2469fd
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
    creationTimestamp: "2027-01-02T11:17:30Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:30Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
    name: mesh-database
    namespace: default
    uid: 523ba002-6c90-4c0e-b699-1888b637542c
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.14.28
    clusterIPs:
    - 10.245.14.28
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-5432
      nodePort: 32524
      port: 5432
      protocol: TCP
      targetPort: 5432
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: SharedLoadBalancer mesh serves at 198.18.0.30.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: revision=80a98506526b4a4d
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.30
        ipMode: VIP
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 93cab505-ecbf-4600-81ac-42e908e7c867
      service.beta.kubernetes.io/do-loadbalancer-name: moved-here
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:23Z"
    name: moved
    namespace: default
    uid: 4f728e67-e359-409c-bafe-e00e6f661e0d
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.15.231
    clusterIPs:
    - 10.245.15.231
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32541
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: Load balancer "moved-here" (93cab505-ecbf-4600-81ac-42e908e7c867) serves
        at 198.18.0.17.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=45e3cbb152ce8ad3 loadBalancerID=93cab505-ecbf-4600-81ac-42e908e7c867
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
      kubernetes.digitalocean.com/load-balancer-id: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:allocateLoadBalancerNodePorts: {}
          f:externalTrafficPolicy: {}
          f:internalTrafficPolicy: {}
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
    name: plain
    namespace: default
    uid: 4e3ad206-96f5-4687-80ba-b25276f5b90e
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.14.45
    clusterIPs:
    - 10.245.14.45
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 31742
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: Load balancer "a4e3ad20696f5468780bab25276f5b90" (3dfcbc7b-f616-4c23-8169-1cf7cbe226c0)
        serves at 198.18.0.12.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=35fd4edd123cad86 loadBalancerID=3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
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
      kubernetes.digitalocean.com/load-balancer-id: 36d9d007-63fb-4f03-8f79-b92517a07c33
      service.beta.kubernetes.io/do-loadbalancer-name: provisioning
    creationTimestamp: "2027-01-02T11:17:29Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:29Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:29Z"
    name: provisioning
    namespace: default
    uid: 7bec2190-72a9-4bcf-945d-0a86a6691ad7
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.1.89
    clusterIPs:
    - 10.245.1.89
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32432
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: Load balancer "provisioning" (36d9d007-63fb-4f03-8f79-b92517a07c33)
        is being provisioned.
      reason: Provisioning
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: Load balancer "provisioning" (36d9d007-63fb-4f03-8f79-b92517a07c33)
        is being provisioned.
      reason: Provisioning
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:29Z"
      message: revision=1d6984856493242e loadBalancerID=36d9d007-63fb-4f03-8f79-b92517a07c33
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
      service.beta.kubernetes.io/do-loadbalancer-name: rebound
    creationTimestamp: "2027-01-02T11:17:24Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:24Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:24Z"
    name: rebound
    namespace: default
    uid: bf79462f-b96d-4e9e-a626-1d989766855d
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.9.138
    clusterIPs:
    - 10.245.9.138
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 31449
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:24Z"
      message: Load balancer "rebound" (15c0dc8b-70f5-436f-8123-1c9d3b85cc5c) serves
        at 198.18.0.6.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:24Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:24Z"
      message: revision=563225f4a8c0cb63 loadBalancerID=15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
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
      kubernetes.digitalocean.com/load-balancer-id: 0275c03f-37df-4d40-8525-88a6e299624b
      service.beta.kubernetes.io/do-loadbalancer-name: taken
    creationTimestamp: "2027-01-02T11:17:30Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:30Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:33Z"
    name: taken
    namespace: default
    uid: 783d8410-108b-4730-9ac2-b9bac1e80ac6
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.14.37
    clusterIPs:
    - 10.245.14.37
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32483
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:33Z"
      message: 'Another cluster has taken load balancer "taken" (0275c03f-37df-4d40-8525-88a6e299624b):
        it was given Droplets that are not this cluster''s. It is left alone. To take
        it anyway, a cluster admin runs: kubectl mooring adopt default/taken. For
        a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name and
        set service.kubernetes.io/do-loadbalancer-disown to true until the Service
        says Disowned.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:33Z"
      message: 'Another cluster has taken load balancer "taken" (0275c03f-37df-4d40-8525-88a6e299624b):
        it was given Droplets that are not this cluster''s. It is left alone. To take
        it anyway, a cluster admin runs: kubectl mooring adopt default/taken. For
        a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name and
        set service.kubernetes.io/do-loadbalancer-disown to true until the Service
        says Disowned.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: revision=bed32463a40891b3 loadBalancerID=0275c03f-37df-4d40-8525-88a6e299624b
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
      kubernetes.digitalocean.com/load-balancer-id: 2459459b-ab4f-4336-8930-2395c72e7747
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
    creationTimestamp: "2027-01-02T11:17:18Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:18Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:23Z"
    name: tls
    namespace: default
    uid: 67272dc2-1bdd-42db-a41d-5bd1ddc05777
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.11.151
    clusterIPs:
    - 10.245.11.151
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 31522
      port: 80
      protocol: TCP
      targetPort: 80
    - name: tcp-443
      nodePort: 30897
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: Load balancer "tls" (2459459b-ab4f-4336-8930-2395c72e7747) serves at
        198.18.0.5. It is REGIONAL because service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol
        does not work on a network load balancer, and the type is fixed at creation.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:23Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=c131df9c74639714 loadBalancerID=2459459b-ab4f-4336-8930-2395c72e7747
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
    creationTimestamp: "2027-01-02T11:17:40Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:40Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:40Z"
    name: unanswered
    namespace: default
    uid: 38e2bc79-300c-4982-a5b2-9b264338f01c
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.10.70
    clusterIPs:
    - 10.245.10.70
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 31336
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
    creationTimestamp: "2027-01-02T11:17:40Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      subresource: status
      time: "2027-01-02T11:17:40Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:40Z"
    name: unsent
    namespace: default
    uid: 5f6c267d-b92f-4ba0-a576-cb316e4886cc
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.9.97
    clusterIPs:
    - 10.245.9.97
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32118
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
    creationTimestamp: "2027-01-02T11:17:29Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:29Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubernetes.digitalocean.com/load-balancer-id: {}
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
    name: uploaded
    namespace: default
    uid: a9022cd8-f5dd-4db4-9b0d-23c9b6a8e235
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.7.135
    clusterIPs:
    - 10.245.7.135
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 32555
      port: 80
      protocol: TCP
      targetPort: 80
    - name: tcp-443
      nodePort: 30998
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: Load balancer "uploaded" (dca0af20-0cba-4921-825a-fc36f06bd99d) serves
        at 198.18.0.22. It is REGIONAL because service.beta.kubernetes.io/do-loadbalancer-certificate-secret
        does not work on a network load balancer, and the type is fixed at creation.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: revision=b9700cdb33fcc2ab loadBalancerID=dca0af20-0cba-4921-825a-fc36f06bd99d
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
      kubernetes.digitalocean.com/load-balancer-id: 7b229676-af7a-454c-8670-d640bc1734ff
      service.beta.kubernetes.io/do-loadbalancer-name: waiting
    creationTimestamp: "2027-01-02T11:17:30Z"
    finalizers:
    - mooring.dev/load-balancer-cleanup
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            .: {}
            v:"mooring.dev/load-balancer-cleanup": {}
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
      time: "2027-01-02T11:17:30Z"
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
          f:loadBalancerClass: {}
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
      time: "2027-01-02T11:17:30Z"
    name: waiting
    namespace: default
    uid: ed9c9891-23e6-476c-98d1-476e6da03ceb
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.7.177
    clusterIPs:
    - 10.245.7.177
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerClass: mooring.dev/digitalocean
    ports:
    - name: tcp-80
      nodePort: 30222
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "7b229676-af7a-454c-8670-d640bc1734ff"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/waiting.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "7b229676-af7a-454c-8670-d640bc1734ff"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/waiting.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:30Z"
      message: revision=b8646318ae982149
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:21Z"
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
          f:class: {}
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
    name: default.adopted
    uid: 3e21ed8d-feb4-43a6-bc37-1bf1c6db3dce
  spec:
    adopted: true
    class: mooring.dev/digitalocean
    deletionPolicy: retain
    lastIDAnnotation: 4df9de05-fb02-417d-896b-4553c8e407f6
    lastName: adopted
    loadBalancerID: 4df9de05-fb02-417d-896b-4553c8e407f6
    nodeSelector: ""
    service:
      name: adopted
      namespace: default
      uid: 51785562-ebf4-4fb1-b2bc-76fdae629fb1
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
      forwarding rules: b4537b1b05:b4537b1b05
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
    creationTimestamp: "2027-01-02T11:17:23Z"
    generation: 3
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: default.conflict
    uid: c2860113-3936-4fd4-b116-41ad602eeb9b
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    lastName: conflict
    service:
      name: conflict
      namespace: default
      uid: f6bd93e0-6bf6-4061-96ef-cd84c94989d4
  status:
    message: 'service.beta.kubernetes.io/do-loadbalancer-name "conflict" is taken
      by load balancer 3e0619b8-e0a4-4314-8725-be6c59a6c410, which serves another
      cluster or other Droplets. DigitalOcean said: "There is already a load balancer
      with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000023").
      Choose another name: that one is in use. The Service goes ahead by itself once
      the name is free.'
    phase: Pending
    reason: LoadBalancerNameConflict
    service: default/conflict
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 4
    labels:
      mooring.dev/load-balancer-id: 7823453b-804e-41e6-8d4d-886e35c55f73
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
          f:class: {}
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
      time: "2027-01-02T11:17:40Z"
    name: default.departing
    uid: 5ff8bea3-f7b0-41dd-97e4-8497555fbf71
  spec:
    class: mooring.dev/digitalocean
    deleting: true
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 7823453b-804e-41e6-8d4d-886e35c55f73
    lastName: departing
    loadBalancerID: 7823453b-804e-41e6-8d4d-886e35c55f73
    nodeSelector: ""
    service:
      name: departing
      namespace: default
      uid: bcf22d47-03b3-4243-b136-e9f67c04f8c3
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
    ip: 198.18.0.10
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
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 4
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
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: default.errored
    uid: 5d728be6-1b9a-4dfa-8774-adae84ed3a2b
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    lastName: errored
    loadBalancerID: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    nodeSelector: ""
    service:
      name: errored
      namespace: default
      uid: 79fd0a11-3223-426e-95b4-0bbee219089f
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
    erroredSince: "2027-01-02T11:17:23Z"
    ip: 198.18.0.8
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
    creationTimestamp: "2027-01-02T11:17:30Z"
    generation: 3
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:awaitedID: {}
          f:class: {}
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
      time: "2027-01-02T11:17:30Z"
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
      time: "2027-01-02T11:17:40Z"
    name: default.granted
    uid: 1bc87428-7864-4ad5-b563-abc9c139ab42
  spec:
    awaitedID: be078b96-d442-40fc-89f2-00098393474e
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    grant:
      dropletIDs:
      - 400000026
      loadBalancerID: be078b96-d442-40fc-89f2-00098393474e
      serviceUID: f523f6c4-86d0-416d-aeaf-85939d50b977
    service:
      name: granted
      namespace: default
      uid: f523f6c4-86d0-416d-aeaf-85939d50b977
  status:
    message: 'kubernetes.digitalocean.com/load-balancer-id "be078b96-d442-40fc-89f2-00098393474e"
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
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 3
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
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: default.internal
    uid: b06b15bb-61b5-47d7-b348-9d0525d2d34d
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: cecfdf75-e7f7-4668-87fa-2f5668240346
    lastName: internal
    loadBalancerID: cecfdf75-e7f7-4668-87fa-2f5668240346
    nodeSelector: pool=edge
    service:
      name: internal
      namespace: default
      uid: 305c253a-5f64-4e71-9b77-ee4edcc730fe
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
      health check: 66037a5121:66037a5121
      idle timeout: f79f071ab5:f79f071ab5
      name: 3bed2cb3a3:3bed2cb3a3
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 10.110.0.14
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
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 3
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
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: default.kept
    uid: fd8035e0-e661-4553-beab-e241552f247c
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    lastName: kept
    loadBalancerID: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    nodeSelector: ""
    service:
      name: kept
      namespace: default
      uid: c4f36903-85bf-45bb-b50f-1d6a557f5064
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
    ip: 198.18.0.7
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
    creationTimestamp: "2027-01-02T11:17:21Z"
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
          f:class: {}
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
      time: "2027-01-02T11:17:29Z"
    name: default.lost
    uid: 53545b82-007e-40ca-825d-3b54c1ee1359
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: b8db7c81-5803-46c8-836b-13643e2469fd
    lastName: lost
    loadBalancerID: b8db7c81-5803-46c8-836b-13643e2469fd
    lostID: a35b9e97-b0e0-4dd7-8a4a-24ef5abb9389
    nodeSelector: ""
    service:
      name: lost
      namespace: default
      uid: a13e9b7d-8ffe-46c3-89e7-0cb674943020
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
    creationTimestamp: "2027-01-02T11:17:21Z"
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
          f:class: {}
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
      time: "2027-01-02T11:17:24Z"
    name: default.moved
    uid: 09084446-b907-4686-9df0-8f55129f891b
  spec:
    adopted: true
    class: mooring.dev/digitalocean
    deletionPolicy: retain
    lastIDAnnotation: 93cab505-ecbf-4600-81ac-42e908e7c867
    lastName: moved-here
    loadBalancerID: 93cab505-ecbf-4600-81ac-42e908e7c867
    nodeSelector: ""
    service:
      name: moved
      namespace: default
      uid: 4f728e67-e359-409c-bafe-e00e6f661e0d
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
      forwarding rules: 6c10f399a0:6c10f399a0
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
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 5
    labels:
      mooring.dev/load-balancer-id: 394ad3ae-2103-47b5-804d-f361f400b09a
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
          f:class: {}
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
      time: "2027-01-02T11:17:24Z"
    name: default.orphaned
    uid: 1d5b3102-1df1-4f3b-9aa0-07f24188747b
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 394ad3ae-2103-47b5-804d-f361f400b09a
    lastName: orphaned
    loadBalancerID: 394ad3ae-2103-47b5-804d-f361f400b09a
    nodeSelector: ""
    released: Orphaned
    service:
      name: orphaned
      namespace: default
      uid: 3d67557d-5344-4506-b500-e3a2b79f1019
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
    ip: 198.18.0.13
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
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 3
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
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: default.plain
    uid: 59436db4-4843-4afd-8c4e-8cc5e701193c
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    loadBalancerID: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    nodeSelector: ""
    service:
      name: plain
      namespace: default
      uid: 4e3ad206-96f5-4687-80ba-b25276f5b90e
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
      name: 3d1421ed1a:3d1421ed1a
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.12
    name: a4e3ad20696f5468780bab25276f5b90
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/plain
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:29Z"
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
          f:class: {}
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
      time: "2027-01-02T11:17:29Z"
    name: default.provisioning
    uid: 48fe4b87-280b-4419-8e6d-5a72112b9283
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Due
    lastName: provisioning
    loadBalancerID: 36d9d007-63fb-4f03-8f79-b92517a07c33
    nodeSelector: ""
    provisioningSince: "2027-01-02T11:17:29Z"
    service:
      name: provisioning
      namespace: default
      uid: 7bec2190-72a9-4bcf-945d-0a86a6691ad7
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
    creationTimestamp: "2027-01-02T11:17:21Z"
    generation: 7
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
          f:adopted: {}
          f:class: {}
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
      time: "2027-01-02T11:17:24Z"
    name: default.rebound
    uid: f8fc0ee6-b0d9-4bc2-a042-1f0a3c5f6114
  spec:
    adopted: true
    class: mooring.dev/digitalocean
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    lastName: rebound
    loadBalancerID: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    nodeSelector: ""
    service:
      name: rebound
      namespace: default
      uid: bf79462f-b96d-4e9e-a626-1d989766855d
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
    ip: 198.18.0.6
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
    creationTimestamp: "2027-01-02T11:17:21Z"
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
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: default.retained
    uid: 178db869-1c38-4e58-81cd-4611bcd1e05f
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    lastName: retained
    loadBalancerID: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    nodeSelector: ""
    released: Retained
    service:
      name: retained
      namespace: default
      uid: 8e21740e-fb07-4fc6-88ee-314781930044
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
    ip: 198.18.0.11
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
    creationTimestamp: "2027-01-02T11:17:30Z"
    generation: 4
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
          f:class: {}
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
      time: "2027-01-02T11:17:33Z"
    name: default.taken
    uid: 2b20372a-c839-491f-aded-83cbaa680eb7
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 0275c03f-37df-4d40-8525-88a6e299624b
    lastName: taken
    loadBalancerID: 0275c03f-37df-4d40-8525-88a6e299624b
    nodeSelector: ""
    service:
      name: taken
      namespace: default
      uid: 783d8410-108b-4730-9ac2-b9bac1e80ac6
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
    creationTimestamp: "2027-01-02T11:17:21Z"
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
          f:certificate:
            .: {}
            f:id: {}
            f:name: {}
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: default.tls
    uid: ff5f8a02-bf88-4fc8-9ff2-1a79a79a8882
  spec:
    certificate:
      id: 5abf3b9b-5305-4825-85cf-e47971f33e71
      name: shop
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 2459459b-ab4f-4336-8930-2395c72e7747
    lastName: tls
    loadBalancerID: 2459459b-ab4f-4336-8930-2395c72e7747
    nodeSelector: ""
    regionalFor: service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol
    service:
      name: tls
      namespace: default
      uid: 67272dc2-1bdd-42db-a41d-5bd1ddc05777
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
      forwarding rules: 73cc18bba2:73cc18bba2
      health check: ed514458ee:ed514458ee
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
    ip: 198.18.0.5
    ipv6: 2001:db8::5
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
    creationTimestamp: "2027-01-02T11:17:40Z"
    generation: 1
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:class: {}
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
      time: "2027-01-02T11:17:40Z"
    name: default.unanswered
    uid: 47c81a97-5170-4df1-b056-3870a021a249
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    intents:
    - dropletIDs:
      - 400000001
      - 400000002
      - 400000003
      healthCheck: http:10256 /healthz
      name: unanswered
      ports:
      - tcp:80:80
      region: nyc3
      time: "2027-01-02T11:17:40.476292Z"
      type: REGIONAL_NETWORK
      vpc: 9344ed7e-8b16-4801-82eb-602ef05f929b
    lastName: unanswered
    service:
      name: unanswered
      namespace: default
      uid: 38e2bc79-300c-4982-a5b2-9b264338f01c
  status:
    phase: Pending
    service: default/unanswered
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:40Z"
    generation: 1
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:class: {}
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
      time: "2027-01-02T11:17:40Z"
    name: default.unsent
    uid: 6022c484-0f7a-4e22-ba7c-da8afeb836dc
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    intents:
    - dropletIDs:
      - 400000001
      - 400000002
      - 400000003
      healthCheck: http:10256 /healthz
      name: unsent
      ports:
      - tcp:80:80
      region: nyc3
      time: "2027-01-02T11:17:40.529733Z"
      type: REGIONAL_NETWORK
      vpc: 9344ed7e-8b16-4801-82eb-602ef05f929b
    lastName: unsent
    service:
      name: unsent
      namespace: default
      uid: 5f6c267d-b92f-4ba0-a576-cb316e4886cc
  status:
    phase: Pending
    service: default/unsent
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:29Z"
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
          f:class: {}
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
      time: "2027-01-02T11:17:31Z"
    name: default.uploaded
    uid: 04038ca2-e76b-40f4-9a75-9afaf026368a
  spec:
    class: mooring.dev/digitalocean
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
      uid: a9022cd8-f5dd-4db4-9b0d-23c9b6a8e235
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
      forwarding rules: 460f65899b:460f65899b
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
    creationTimestamp: "2027-01-02T11:17:30Z"
    generation: 2
    managedFields:
    - apiVersion: mooring.dev/v1alpha1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:awaitedID: {}
          f:class: {}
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
      time: "2027-01-02T11:17:30Z"
    name: default.waiting
    uid: 5964adda-b081-4b12-8b9f-c0f33ba30943
  spec:
    awaitedID: 7b229676-af7a-454c-8670-d640bc1734ff
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    service:
      name: waiting
      namespace: default
      uid: ed9c9891-23e6-476c-98d1-476e6da03ceb
  status:
    message: 'kubernetes.digitalocean.com/load-balancer-id "7b229676-af7a-454c-8670-d640bc1734ff"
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
    creationTimestamp: "2027-01-02T11:17:23Z"
    generation: 1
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
          f:class: {}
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
      time: "2027-01-02T11:17:23Z"
    name: lb-d8d4bb9d-57de-4bbd-8787-6d471467bd45
    uid: e3ea6c36-8150-4c69-b089-ca61df5696fc
  spec:
    class: mooring.dev/digitalocean
    loadBalancerID: d8d4bb9d-57de-4bbd-8787-6d471467bd45
    released: Orphaned
    service:
      name: moved
      namespace: default
      uid: 4f728e67-e359-409c-bafe-e00e6f661e0d
  status:
    cipherPolicy: DEFAULT
    ip: 198.18.0.9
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
    creationTimestamp: "2027-01-02T11:17:30Z"
    generation: 4
    labels:
      mooring.dev/load-balancer-id: a9a162ba-865a-4c1d-8800-c5a573b5df2a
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
          f:class: {}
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
      time: "2027-01-02T11:17:31Z"
    name: slb.mooring.dev.front
    uid: 5b819a5e-40b0-4b15-a509-ef840f6c1133
  spec:
    class: mooring.dev/digitalocean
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
    loadBalancerID: a9a162ba-865a-4c1d-8800-c5a573b5df2a
    nodeSelector: ""
    service:
      name: front
      namespace: slb.mooring.dev
      uid: fa79c84d-3d0e-4e38-b3dd-a0dba570f184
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
      forwarding rules: 24f9c3920b:24f9c3920b
      health check: 339f96a479:339f96a479
      idle timeout: f79f071ab5:f79f071ab5
      name: 2d8d693177:2d8d693177
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: d4735e3a26:d4735e3a26
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.28
    ipv6: 2001:db8::1c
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
    creationTimestamp: "2027-01-02T11:17:30Z"
    generation: 3
    labels:
      mooring.dev/load-balancer-id: 610a7e33-91c2-49d0-88f2-2a4481de51c3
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
          f:class: {}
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
      time: "2027-01-02T11:17:31Z"
    name: slb.mooring.dev.mesh
    uid: 3348862c-6b4f-4529-8468-6f71ed0bb9d9
  spec:
    class: mooring.dev/digitalocean
    deletionPolicy: delete
    holders:
    - ports:
      - 5432/tcp
      service: default/mesh-database
    idAnnotation: Due
    lastName: mesh
    loadBalancerID: 610a7e33-91c2-49d0-88f2-2a4481de51c3
    nodeSelector: ""
    service:
      name: mesh
      namespace: slb.mooring.dev
      uid: 22f84852-815b-4b66-ae5b-cf7799abbe0b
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
    ip: 198.18.0.30
    name: mesh
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: slb.mooring.dev/mesh
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: v1
  data:
    clusterUID: 224ee701-dfa1-40d4-813a-0ee002cf9d6f
    droplets: 400000001 400000002 400000003
    letGo: 0049909a-4069-41fe-8205-074de82f5a6f 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
      1b791604-77cd-4aa3-8300-0103a2ccb3ca 394ad3ae-2103-47b5-804d-f361f400b09a 4df9de05-fb02-417d-896b-4553c8e407f6
      93cab505-ecbf-4600-81ac-42e908e7c867 d8d4bb9d-57de-4bbd-8787-6d471467bd45 f18e14a5-36b7-432f-8b64-3b9539fee606
  kind: ConfigMap
  metadata:
    creationTimestamp: "2027-01-02T11:17:21Z"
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
      time: "2027-01-02T11:17:33Z"
    name: mooring-cluster-history
    namespace: kube-system
    uid: 96470647-42e4-44ab-b1ef-d82352b1a4ff
- apiVersion: v1
  data:
    class-90065b206279eb82: '{"class":"mooring.dev/digitalocean","version":"v0.2.0","token":"Accepted","tokenSince":"2027-01-02T11:17:21Z","allowance":"Ample"}'
  kind: ConfigMap
  metadata:
    creationTimestamp: "2027-01-02T11:17:21Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:class-90065b206279eb82: {}
      manager: digitalocean-cloud-controller-manager
      operation: Update
      time: "2027-01-02T11:17:21Z"
    name: mooring-controller-status
    namespace: kube-system
    uid: 5a64cf55-d27c-4cbe-855b-ce764dba627d
- apiVersion: v1
  data:
    tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJZVENDQVFhZ0F3SUJBZ0lVS0dJTmFvRytmS0dLUEZNTGdVRFJBVmhlSE1nd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXhNR2FYTnpkV1Z5TUNBWERUSXlNREV3TXpFeE1UY3lPVm9ZRHpJeE1URXhNakV6TVRFeApOekk1V2pBVE1SRXdEd1lEVlFRREV3aGhjSEF1ZEdWemREQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VICkEwSUFCQ2FYVXBPcVd3MEZoUkhGL2RESGk5ZXpmK0g0QVFrQWpYbVdPaGcvaUQxNXcxNVJrWlpyLzJOazRyRkwKT0xaYy9ITnRkbHREcllxWGNLTy9WL1RiMmRlak9EQTJNQjhHQTFVZEl3UVlNQmFBRkdvKzg0YVdDREMzVnZwYQpTcVpHUHlXZ1doSCtNQk1HQTFVZEVRUU1NQXFDQ0dGd2NDNTBaWE4wTUFvR0NDcUdTTTQ5QkFNQ0Ewa0FNRVlDCklRQzdEcjBaWVJLd0ZFV2t2RnRka3RCMDFZb0V2MlVtRmpUcGRoMjJWcnlOb3dJaEFKRVIwbDRtVVdHUXdRK3kKay9QcjAwUXppRE1sRTNLNTZtV1N6YTBMYklVTQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlCaURDQ0FTNmdBd0lCQWdJVVZDaFBKemo1dVE4V1dvUVlGZ0VyTWRWTDFQVXdDZ1lJS29aSXpqMEVBd0l3CkVERU9NQXdHQTFVRUF4TUZkWEJ3WlhJd0lCY05NVGN3TVRBeU1URXhOekk1V2hnUE1qRXlOekF4TURJeE1URTMKTWpsYU1CRXhEekFOQmdOVkJBTVRCbWx6YzNWbGNqQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQQpCRnVTTEpwSTZabStBcnZJOVE2N2tBL1BITWtjRGNxVnVFMzQwUTZ2cE5kZkhDWFducjZNVkZHNThRd3UyNnVDCkNkNVJZWHpUTGhqN1NKU0M4Q1dqeHZLall6QmhNQTRHQTFVZER3RUIvd1FFQXdJQ0JEQVBCZ05WSFJNQkFmOEUKQlRBREFRSC9NQjBHQTFVZERnUVdCQlJxUHZPR2xnZ3d0MWI2V2txbVJqOGxvRm9SL2pBZkJnTlZIU01FR0RBVwpnQlF4aDRCQVBjcnQ0ZGkvRCsvMzJMMnNGKzhrT2pBS0JnZ3Foa2pPUFFRREFnTklBREJGQWlCdURsTnk1WHlmCnBuNzhPUkVrNG9JQm1ndUlNZkdrWWNLNU1kc1JyMkZmMlFJaEFMVXIyV0FMVmdVTnhISjVuUE1aTUxwVWRJNXQKeWFoTUdJbHEvbUtCdlJ1MQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlCaFRDQ0FTeWdBd0lCQWdJVUdUY094R3huc09yWXNURzh5eDc1K3czSGVQVXdDZ1lJS29aSXpqMEVBd0l3CkR6RU5NQXNHQTFVRUF4TUVjbTl2ZERBZ0Z3MHhOekF4TURJeE1URTNNamxhR0E4eU1USTNNREV3TWpFeE1UY3kKT1Zvd0VERU9NQXdHQTFVRUF4TUZkWEJ3WlhJd1dUQVRCZ2NxaGtqT1BRSUJCZ2dxaGtqT1BRTUJCd05DQUFSbwozcENsY2hKb3diMTRaazloRHBiT3NwT0V3NU45VXRjZ2ZQTjJUeWFMT1RLeDBWQWhXNFVRamVsOFpDSjlHZTNLCkNZK3lGN3B3L2hDSDhORUIrS3JxbzJNd1lUQU9CZ05WSFE4QkFmOEVCQU1DQWdRd0R3WURWUjBUQVFIL0JBVXcKQXdFQi96QWRCZ05WSFE0RUZnUVVNWWVBUUQzSzdlSFl2dy92OTlpOXJCZnZKRG93SHdZRFZSMGpCQmd3Rm9BVQpVSWlUUGcvdTJyV3lUbDM5RkNNMDcyeDFaMjR3Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnQjFIMmZtWE8vR05PCjAzcUNkL2xIbVlIN0dzZlJnUVJvY1Zoa2RCWGhRUEVDSUFGelk4OTV0eURrSVBLNVkzeklYbVNqSm9neW5WelkKWFNIVUF4Vm5NUTdMCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
    tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ0FSRzZCaXBvSitmY2xUcncKbEMwcFJLOVROeUxnY25pb1YzMkFhT2swQ0lTaFJBTkNBQVFtbDFLVHFsc05CWVVSeGYzUXg0dlhzMy9oK0FFSgpBSTE1bGpvWVA0ZzllY05lVVpHV2EvOWpaT0t4U3ppMlhQeHpiWFpiUTYyS2wzQ2p2MWYwMjluWAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
  kind: Secret
  metadata:
    creationTimestamp: "2027-01-02T11:17:29Z"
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
      time: "2027-01-02T11:17:29Z"
    name: shop-tls
    namespace: default
    uid: fb9b1245-2be8-4e5e-8acc-dce649a30c34
  type: kubernetes.io/tls
- apiVersion: mooring.dev/v1alpha1
  kind: SharedLoadBalancer
  metadata:
    creationTimestamp: "2027-01-02T11:17:29Z"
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
      time: "2027-01-02T11:17:29Z"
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
      time: "2027-01-02T11:17:29Z"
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
      time: "2027-01-02T11:17:31Z"
    name: front
    uid: fa79c84d-3d0e-4e38-b3dd-a0dba570f184
  spec:
    allowedNamespaces:
    - default
    loadBalancerClass: mooring.dev/digitalocean
    settings:
      name: front
      size-unit: "2"
      type: REGIONAL
  status:
    addresses:
    - 198.18.0.28
    - 2001:db8::1c
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: Load balancer "front" (a9a162ba-865a-4c1d-8800-c5a573b5df2a) serves
        at 198.18.0.28.
      observedGeneration: 1
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:31Z"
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
    creationTimestamp: "2027-01-02T11:17:29Z"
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
      time: "2027-01-02T11:17:29Z"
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
      time: "2027-01-02T11:17:29Z"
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
      time: "2027-01-02T11:17:31Z"
    name: mesh
    uid: 22f84852-815b-4b66-ae5b-cf7799abbe0b
  spec:
    allowedNamespaces:
    - default
    loadBalancerClass: mooring.dev/digitalocean
    settings:
      allow-rules: cidr:192.0.2.0/24
      name: mesh
  status:
    addresses:
    - 198.18.0.30
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:31Z"
      message: Load balancer "mesh" (610a7e33-91c2-49d0-88f2-2a4481de51c3) serves
        at 198.18.0.30.
      observedGeneration: 1
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:31Z"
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
time: "2027-01-02T11:17:41Z"
