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
    name: mooring-9f3e867b5d-37a8eec1ce19687dc50e3934-3fdd9a8271bd
    not_after: "2111-12-13T11:17:26Z"
    sha1_fingerprint: 707f58a13fdf571c53b0826f0ab0add62ca482ea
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
    ID: 400000025
    IPv6: false
    Name: foreign-waiting
    NoPublicIP: false
    PrivateIPv4: 10.110.0.25
    PublicIPv4: 198.18.0.25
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
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 31710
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
  - created_at: "2027-01-02T11:17:18Z"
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
      port: 32481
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL_NETWORK
    vpc_uuid: 9344ed7e-8b16-4801-82eb-602ef05f929b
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
    id: 7823453b-804e-41e6-8d4d-886e35c55f73
    ip: 198.18.0.10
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
      target_port: 31150
      target_protocol: http
    - certificate_id: 5abf3b9b-5305-4825-85cf-e47971f33e71
      entry_port: 443
      entry_protocol: https
      target_port: 31940
      target_protocol: http
    health_check:
      check_interval_seconds: 3
      healthy_threshold: 5
      path: /up
      port: 31150
      protocol: http
      response_timeout_seconds: 5
      unhealthy_threshold: 3
    http_idle_timeout_seconds: 120
    id: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    ip: 198.18.0.11
    ipv6: 2001:db8::b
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
    name: abb9cb7d4935c444aa876ab97bd8d4db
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
    id: 394ad3ae-2103-47b5-804d-f361f400b09a
    ip: 198.18.0.13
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
  - created_at: "2027-01-02T11:17:20Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 30590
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
  - created_at: "2027-01-02T11:17:25Z"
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
  - created_at: "2027-01-02T11:17:26Z"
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
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 31895
      target_protocol: tcp
    - certificate_id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
      entry_port: 443
      entry_protocol: https
      target_port: 30133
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
  - created_at: "2027-01-02T11:17:27Z"
    disable_lets_encrypt_dns_records: false
    droplet_ids:
    - 400000001
    - 400000002
    - 400000003
    firewall: {}
    forwarding_rules:
    - entry_port: 80
      entry_protocol: tcp
      target_port: 30682
      target_protocol: tcp
    - certificate_id: 601105a5-d7a2-4509-8ad3-e7097f3a97d9
      entry_port: 443
      entry_protocol: https
      target_port: 31755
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
    tags:
    - k8s-cluster:prod
    - team:web
    tls_cipher_policy: DEFAULT
    type: REGIONAL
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
    id: 0275c03f-37df-4d40-8525-88a6e299624b
    ip: 198.18.0.24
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
    - 400000025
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
    ip: 198.18.0.26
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
    id: a9a162ba-865a-4c1d-8800-c5a573b5df2a
    ip: 198.18.0.27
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
  - created_at: "2027-01-02T11:17:27Z"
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
    uid: 4bac69b0-ca14-44aa-83fc-cda8c6fc08f9
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  data:
    clusterID: 4bac69b0-ca14-44aa-83fc-cda8c6fc08f9
    clusterName: prod
    region: nyc3
    txtOwnerID: 4bac69b0-ca14-44aa-83fc-cda8c6fc08f9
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
    uid: ebcf8473-00ab-431f-8115-9ead9876774d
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
    uid: 06ac982e-0824-469e-b1b5-9fa8640f1721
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
    uid: c54640ff-9655-4141-b9d8-67056ee733bd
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
    uid: 23d3e56d-3f77-45a0-a40b-65c4e4a24207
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
    uid: 5da9c0d7-7d2d-4379-944f-1db47c4ea729
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.102
    clusterIPs:
    - 10.245.4.102
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31710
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
      message: revision=7ee8f29bd54819f2 loadBalancerID=4df9de05-fb02-417d-896b-4553c8e407f6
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
    uid: bff00a5f-d4ae-4223-b7c6-e0ee02cd76b6
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.3.28
    clusterIPs:
    - 10.245.3.28
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32304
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
        with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000023").
        Choose another name: that one is in use. The Service goes ahead by itself
        once the name is free.'
      reason: LoadBalancerNameConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: 'service.beta.kubernetes.io/do-loadbalancer-name "conflict" is taken
        by load balancer 3e0619b8-e0a4-4314-8725-be6c59a6c410, which serves another
        cluster or other Droplets. DigitalOcean said: "There is already a load balancer
        with that name" (HTTP 422, request ID "00000000-0000-4000-8000-000000000023").
        Choose another name: that one is in use. The Service goes ahead by itself
        once the name is free.'
      reason: LoadBalancerNameConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=5e709a7d2050f25e
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 394ad3ae-2103-47b5-804d-f361f400b09a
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
    uid: c11c8680-ba38-462b-bcee-54382c1c7404
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.2.200
    clusterIPs:
    - 10.245.2.200
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30936
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "departing" (394ad3ae-2103-47b5-804d-f361f400b09a) serves
        at 198.18.0.13.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=a913a126f5566972 loadBalancerID=394ad3ae-2103-47b5-804d-f361f400b09a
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
      kubernetes.digitalocean.com/load-balancer-id: f18e14a5-36b7-432f-8b64-3b9539fee606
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
    name: disowned
    namespace: default
    uid: e5c5ba8c-d918-4717-af56-3089ce1202a8
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.4.168
    clusterIPs:
    - 10.245.4.168
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31943
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: service.kubernetes.io/do-loadbalancer-disown is true, so no load balancer
        is created, adopted or changed for this Service. Remove it to have one managed.
      reason: Disowned
      status: Unknown
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: service.kubernetes.io/do-loadbalancer-disown is true, so no load balancer
        is created, adopted or changed for this Service. Remove it to have one managed.
      reason: Disowned
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=e57ac107fa04655a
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
      kubernetes.digitalocean.com/load-balancer-id: cecfdf75-e7f7-4668-87fa-2f5668240346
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
      time: "2027-01-02T11:17:20Z"
    name: errored
    namespace: default
    uid: 06248689-3338-4cff-902b-20cd1bc752a3
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.9.126
    clusterIPs:
    - 10.245.9.126
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30584
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: 'Load balancer "errored" (cecfdf75-e7f7-4668-87fa-2f5668240346) is
        errored. It is not replaced, because that would lose its IP: ask DigitalOcean''s
        support.'
      reason: LoadBalancerErrored
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: 'Load balancer "errored" (cecfdf75-e7f7-4668-87fa-2f5668240346) is
        errored. It is not replaced, because that would lose its IP: ask DigitalOcean''s
        support.'
      reason: LoadBalancerErrored
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=9fedca9c7fc78970 loadBalancerID=cecfdf75-e7f7-4668-87fa-2f5668240346
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.14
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
      time: "2027-01-02T11:17:28Z"
    name: front-http
    namespace: default
    uid: a75710b5-6781-453d-a8b5-b0e3e033f5a5
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.11.128
    clusterIPs:
    - 10.245.11.128
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30682
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: SharedLoadBalancer front serves at 198.18.0.23.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=4f783ce6bb33e5d9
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
      time: "2027-01-02T11:17:28Z"
    name: front-https
    namespace: default
    uid: c1951e77-623d-4356-8cec-057cde719754
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.13.217
    clusterIPs:
    - 10.245.13.217
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-443
      nodePort: 31755
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: SharedLoadBalancer front serves at 198.18.0.23.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=2434ead31aeb635f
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
    uid: ff13e7bf-69ae-48b1-9949-1dd04d624ade
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.13.234
    clusterIPs:
    - 10.245.13.234
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31360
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
      message: revision=c0ec603ea0862b9f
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
    uid: 841e6e0a-05fa-461e-92d6-b13531b9ada0
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.13.48
    clusterIPs:
    - 10.245.13.48
    externalTrafficPolicy: Local
    healthCheckNodePort: 32481
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    loadBalancerSourceRanges:
    - 10.0.0.0/8
    ports:
    - name: tcp-5432
      nodePort: 31068
      port: 5432
      protocol: TCP
      targetPort: 5432
    - name: udp-53
      nodePort: 31325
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
      message: revision=eabf3cc563234b0e loadBalancerID=2459459b-ab4f-4336-8930-2395c72e7747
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
      kubernetes.digitalocean.com/load-balancer-id: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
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
    uid: 7846669a-00e2-43f3-8eb9-8b30c483ae90
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.14.115
    clusterIPs:
    - 10.245.14.115
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30660
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "kept" (15c0dc8b-70f5-436f-8123-1c9d3b85cc5c) serves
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
      message: revision=72d596424b263fe2 loadBalancerID=15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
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
      time: "2027-01-02T11:17:26Z"
    name: lost
    namespace: default
    uid: d7915aa2-de92-4a2d-a46f-4533afff4c75
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.8.156
    clusterIPs:
    - 10.245.8.156
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31897
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:26Z"
      message: Load balancer "lost" (b8db7c81-5803-46c8-836b-13643e2469fd) serves
        at 198.18.0.20.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:26Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=57fe0a0c7192b1f7 loadBalancerID=b8db7c81-5803-46c8-836b-13643e2469fd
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
      time: "2027-01-02T11:17:28Z"
    name: mesh-database
    namespace: default
    uid: 91eb6293-05ff-4444-bb87-d9c11ec2352f
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.8.219
    clusterIPs:
    - 10.245.8.219
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-5432
      nodePort: 31869
      port: 5432
      protocol: TCP
      targetPort: 5432
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: SharedLoadBalancer mesh serves at 198.18.0.27.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=d5481f1f97c5ce97
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer:
      ingress:
      - ip: 198.18.0.27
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
    uid: aeebca0f-8bba-48b9-a819-12f7b6741965
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.15.109
    clusterIPs:
    - 10.245.15.109
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30590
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
      message: revision=949508f5f4b5676d loadBalancerID=93cab505-ecbf-4600-81ac-42e908e7c867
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
    uid: bb9cb7d4-935c-444a-a876-ab97bd8d4db2
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.14.215
    clusterIPs:
    - 10.245.14.215
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32632
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "abb9cb7d4935c444aa876ab97bd8d4db" (3dfcbc7b-f616-4c23-8169-1cf7cbe226c0)
        serves at 198.18.0.12.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:18Z"
      message: revision=64b214482e78e1cd loadBalancerID=3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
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
    creationTimestamp: "2027-01-02T11:17:26Z"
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
      time: "2027-01-02T11:17:26Z"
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
      time: "2027-01-02T11:17:26Z"
    name: provisioning
    namespace: default
    uid: 8f8515a7-33f2-4b3a-a4d3-7d5d948ccb95
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.8.244
    clusterIPs:
    - 10.245.8.244
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31944
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:26Z"
      message: Load balancer "provisioning" (36d9d007-63fb-4f03-8f79-b92517a07c33)
        is being provisioned.
      reason: Provisioning
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:26Z"
      message: Load balancer "provisioning" (36d9d007-63fb-4f03-8f79-b92517a07c33)
        is being provisioned.
      reason: Provisioning
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:26Z"
      message: revision=de9b8e6f2006b7f0 loadBalancerID=36d9d007-63fb-4f03-8f79-b92517a07c33
      reason: Observed
      status: "True"
      type: LoadBalancerObserved
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubernetes.digitalocean.com/load-balancer-id: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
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
    uid: 071ba062-77e3-4230-b1ea-f388b88fe09b
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.10.56
    clusterIPs:
    - 10.245.10.56
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31416
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: Load balancer "rebound" (5dff34b7-b412-48a2-84b3-d47a6e9382fb) serves
        at 198.18.0.7.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:21Z"
      message: revision=6dcdc31528f77c81 loadBalancerID=5dff34b7-b412-48a2-84b3-d47a6e9382fb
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
      kubernetes.digitalocean.com/load-balancer-id: 0275c03f-37df-4d40-8525-88a6e299624b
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
      time: "2027-01-02T11:17:30Z"
    name: taken
    namespace: default
    uid: 97e10a6e-d697-4eb2-a091-8109a6f8f0b8
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.6.100
    clusterIPs:
    - 10.245.6.100
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 32291
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:30Z"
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
    - lastTransitionTime: "2027-01-02T11:17:30Z"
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
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=0067f68be67c1d4d loadBalancerID=0275c03f-37df-4d40-8525-88a6e299624b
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
      kubernetes.digitalocean.com/load-balancer-id: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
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
    uid: 9cfbb95b-4095-498c-a1c9-5a7152984fa8
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.6.225
    clusterIPs:
    - 10.245.6.225
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31150
      port: 80
      protocol: TCP
      targetPort: 80
    - name: tcp-443
      nodePort: 31940
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:20Z"
      message: Load balancer "tls" (1b791604-77cd-4aa3-8300-0103a2ccb3ca) serves at
        198.18.0.11. It is REGIONAL because service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol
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
      message: revision=748827570464c7cd loadBalancerID=1b791604-77cd-4aa3-8300-0103a2ccb3ca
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
    uid: cb74dfff-3367-4a4c-87c4-27138b8cf337
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.10.37
    clusterIPs:
    - 10.245.10.37
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31819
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
    uid: 63f662ab-1d4a-4cf9-a50f-2da35e64741f
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.11.65
    clusterIPs:
    - 10.245.11.65
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 30630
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
    creationTimestamp: "2027-01-02T11:17:26Z"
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
      time: "2027-01-02T11:17:26Z"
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
      time: "2027-01-02T11:17:28Z"
    name: uploaded
    namespace: default
    uid: dc96c8c3-818e-49cc-afdc-17d022f414fc
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.3.15
    clusterIPs:
    - 10.245.3.15
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31895
      port: 80
      protocol: TCP
      targetPort: 80
    - name: tcp-443
      nodePort: 30133
      port: 443
      protocol: TCP
      targetPort: 443
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: Load balancer "uploaded" (dca0af20-0cba-4921-825a-fc36f06bd99d) serves
        at 198.18.0.22. It is REGIONAL because service.beta.kubernetes.io/do-loadbalancer-certificate-secret
        does not work on a network load balancer, and the type is fixed at creation.
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: All settings are applied.
      reason: Synced
      status: "True"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=ed6a626447c2d876 loadBalancerID=dca0af20-0cba-4921-825a-fc36f06bd99d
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
      kubernetes.digitalocean.com/load-balancer-id: be078b96-d442-40fc-89f2-00098393474e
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
    uid: 4d8d684a-c06f-4a92-813d-bb4ace190f48
  spec:
    allocateLoadBalancerNodePorts: true
    clusterIP: 10.245.10.15
    clusterIPs:
    - 10.245.10.15
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-80
      nodePort: 31353
      port: 80
      protocol: TCP
      targetPort: 80
    sessionAffinity: None
    type: LoadBalancer
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "be078b96-d442-40fc-89f2-00098393474e"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/waiting.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: 'kubernetes.digitalocean.com/load-balancer-id "be078b96-d442-40fc-89f2-00098393474e"
        asks for a load balancer, but it serves Droplets that are not this cluster''s.
        To take it anyway, a cluster admin runs: kubectl mooring adopt default/waiting.
        For a new load balancer and IP instead, remove kubernetes.digitalocean.com/load-balancer-id
        and set service.beta.kubernetes.io/do-loadbalancer-name to a free name.'
      reason: LoadBalancerOwnershipConflict
      status: "False"
      type: LoadBalancerSynced
    - lastTransitionTime: "2027-01-02T11:17:27Z"
      message: revision=0b3910b65baeb02e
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
    uid: 2aedc915-4797-4f7d-aa3c-3c3c743b9709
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
      uid: 5da9c0d7-7d2d-4379-944f-1db47c4ea729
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
      forwarding rules: 82989492c5:82989492c5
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
    creationTimestamp: "2027-01-02T11:17:20Z"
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
    uid: de99815d-e1db-4e5d-9f59-4e0c6579c94a
  spec:
    deletionPolicy: delete
    lastName: conflict
    service:
      name: conflict
      namespace: default
      uid: bff00a5f-d4ae-4223-b7c6-e0ee02cd76b6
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
    creationTimestamp: "2027-01-02T11:17:18Z"
    generation: 4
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
    uid: ec833ec5-4998-4abe-87aa-5690d9518639
  spec:
    deleting: true
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 394ad3ae-2103-47b5-804d-f361f400b09a
    lastName: departing
    loadBalancerID: 394ad3ae-2103-47b5-804d-f361f400b09a
    nodeSelector: ""
    service:
      name: departing
      namespace: default
      uid: c11c8680-ba38-462b-bcee-54382c1c7404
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
    ip: 198.18.0.13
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
      time: "2027-01-02T11:17:20Z"
    name: default.errored
    uid: e427d9f1-0a62-4eef-82d0-1050da3810df
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: cecfdf75-e7f7-4668-87fa-2f5668240346
    lastName: errored
    loadBalancerID: cecfdf75-e7f7-4668-87fa-2f5668240346
    nodeSelector: ""
    service:
      name: errored
      namespace: default
      uid: 06248689-3338-4cff-902b-20cd1bc752a3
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
    erroredSince: "2027-01-02T11:17:20Z"
    ip: 198.18.0.14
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
      time: "2027-01-02T11:17:37Z"
    name: default.granted
    uid: 8f3f57cd-29a1-4809-b8ee-33f0f8347756
  spec:
    awaitedID: 610a7e33-91c2-49d0-88f2-2a4481de51c3
    deletionPolicy: delete
    grant:
      dropletIDs:
      - 400000029
      loadBalancerID: 610a7e33-91c2-49d0-88f2-2a4481de51c3
      serviceUID: ff13e7bf-69ae-48b1-9949-1dd04d624ade
    service:
      name: granted
      namespace: default
      uid: ff13e7bf-69ae-48b1-9949-1dd04d624ade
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
    uid: 607ca0cc-be83-45cc-a476-5b6e1a627653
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
      uid: 841e6e0a-05fa-461e-92d6-b13531b9ada0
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
      health check: c7668e68a4:c7668e68a4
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
    uid: ce415843-3f17-4ca9-9998-a09ffed7ebba
  spec:
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    lastName: kept
    loadBalancerID: 15c0dc8b-70f5-436f-8123-1c9d3b85cc5c
    nodeSelector: ""
    service:
      name: kept
      namespace: default
      uid: 7846669a-00e2-43f3-8eb9-8b30c483ae90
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
    ip: 198.18.0.6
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
      time: "2027-01-02T11:17:26Z"
    name: default.lost
    uid: 29e0f6e5-2c96-41cd-90eb-3eec41933bfd
  spec:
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
      uid: d7915aa2-de92-4a2d-a46f-4533afff4c75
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
    uid: ec9c4fd6-38b5-4ea4-af85-f25015f9512b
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
      uid: aeebca0f-8bba-48b9-a819-12f7b6741965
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
      forwarding rules: 118eca0125:118eca0125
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
    uid: 9d239aa9-fc33-471a-b615-156b8c8251ac
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: d8d4bb9d-57de-4bbd-8787-6d471467bd45
    lastName: orphaned
    loadBalancerID: d8d4bb9d-57de-4bbd-8787-6d471467bd45
    nodeSelector: ""
    released: Orphaned
    service:
      name: orphaned
      namespace: default
      uid: 8bd9a6ed-d733-41e9-8ded-4fce4a63612c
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
    ip: 198.18.0.9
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
    uid: 530e3b7c-0e31-4e47-980a-7376693c37b2
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    loadBalancerID: 3dfcbc7b-f616-4c23-8169-1cf7cbe226c0
    nodeSelector: ""
    service:
      name: plain
      namespace: default
      uid: bb9cb7d4-935c-444a-a876-ab97bd8d4db2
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
      name: 5fc1463928:5fc1463928
      project: e67bfbdcee:e67bfbdcee
      redirect to HTTPS: b4dc66dde8:b4dc66dde8
      size: 6b86b273ff:6b86b273ff
      sticky sessions: 140bedbf9c:140bedbf9c
    cipherPolicy: DEFAULT
    ip: 198.18.0.12
    name: abb9cb7d4935c444aa876ab97bd8d4db
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: default/plain
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: mooring.dev/v1alpha1
  kind: LoadBalancerBinding
  metadata:
    creationTimestamp: "2027-01-02T11:17:26Z"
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
      time: "2027-01-02T11:17:26Z"
    name: default.provisioning
    uid: 01b7de39-e11f-4200-a1f1-2adc300a77af
  spec:
    deletionPolicy: delete
    idAnnotation: Due
    lastName: provisioning
    loadBalancerID: 36d9d007-63fb-4f03-8f79-b92517a07c33
    nodeSelector: ""
    provisioningSince: "2027-01-02T11:17:26Z"
    service:
      name: provisioning
      namespace: default
      uid: 8f8515a7-33f2-4b3a-a4d3-7d5d948ccb95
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
    uid: bcb3e05d-0226-48fb-8e92-7352f2dec11a
  spec:
    adopted: true
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    lastName: rebound
    loadBalancerID: 5dff34b7-b412-48a2-84b3-d47a6e9382fb
    nodeSelector: ""
    service:
      name: rebound
      namespace: default
      uid: 071ba062-77e3-4230-b1ea-f388b88fe09b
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
    ip: 198.18.0.7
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
    uid: c7be2797-9340-459f-af6f-7ace7a9801d9
  spec:
    deletionPolicy: retain
    idAnnotation: Written
    lastIDAnnotation: 7823453b-804e-41e6-8d4d-886e35c55f73
    lastName: retained
    loadBalancerID: 7823453b-804e-41e6-8d4d-886e35c55f73
    nodeSelector: ""
    released: Retained
    service:
      name: retained
      namespace: default
      uid: 01586e23-2cc8-462b-b97d-d8f5500cd0c6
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
    ip: 198.18.0.10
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
      time: "2027-01-02T11:17:30Z"
    name: default.taken
    uid: d133a59b-c62a-4932-99a9-8432c3a2efb6
  spec:
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 0275c03f-37df-4d40-8525-88a6e299624b
    lastName: taken
    loadBalancerID: 0275c03f-37df-4d40-8525-88a6e299624b
    nodeSelector: ""
    service:
      name: taken
      namespace: default
      uid: 97e10a6e-d697-4eb2-a091-8109a6f8f0b8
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
    ip: 198.18.0.24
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
    uid: 8d1c28d7-f44e-447c-adca-64cd7317ab7d
  spec:
    certificate:
      id: 5abf3b9b-5305-4825-85cf-e47971f33e71
      name: shop
    deletionPolicy: delete
    idAnnotation: Written
    lastIDAnnotation: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    lastName: tls
    loadBalancerID: 1b791604-77cd-4aa3-8300-0103a2ccb3ca
    nodeSelector: ""
    regionalFor: service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol
    service:
      name: tls
      namespace: default
      uid: 9cfbb95b-4095-498c-a1c9-5a7152984fa8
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
      forwarding rules: 943147de48:943147de48
      health check: 63da2fb711:63da2fb711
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
    ip: 198.18.0.11
    ipv6: 2001:db8::b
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
    uid: 879e1327-4e14-4f0a-8113-10c53abbd620
  spec:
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
      time: "2027-01-02T11:17:37.424248Z"
      type: REGIONAL_NETWORK
      vpc: 9344ed7e-8b16-4801-82eb-602ef05f929b
    lastName: unanswered
    service:
      name: unanswered
      namespace: default
      uid: cb74dfff-3367-4a4c-87c4-27138b8cf337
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
    uid: 3c99e459-5717-47ac-80cd-3f996f75673f
  spec:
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
      time: "2027-01-02T11:17:37.431798Z"
      type: REGIONAL_NETWORK
      vpc: 9344ed7e-8b16-4801-82eb-602ef05f929b
    lastName: unsent
    service:
      name: unsent
      namespace: default
      uid: 63f662ab-1d4a-4cf9-a50f-2da35e64741f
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
      time: "2027-01-02T11:17:28Z"
    name: default.uploaded
    uid: 2d9d3e1a-ca9c-48e2-95be-dd7c96f1a678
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
      uid: dc96c8c3-818e-49cc-afdc-17d022f414fc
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
      forwarding rules: 2cf07b8c27:2cf07b8c27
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
    uid: 81c9be7c-f719-491f-a239-2df90afb4ed2
  spec:
    awaitedID: be078b96-d442-40fc-89f2-00098393474e
    deletionPolicy: delete
    service:
      name: waiting
      namespace: default
      uid: 4d8d684a-c06f-4a92-813d-bb4ace190f48
  status:
    message: 'kubernetes.digitalocean.com/load-balancer-id "be078b96-d442-40fc-89f2-00098393474e"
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
    creationTimestamp: "2027-01-02T11:17:20Z"
    generation: 1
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
      time: "2027-01-02T11:17:20Z"
    name: lb-de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    uid: 60fec12a-e066-4897-a5c8-01d4d38a76dd
  spec:
    loadBalancerID: de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6
    released: Orphaned
    service:
      name: moved
      namespace: default
      uid: aeebca0f-8bba-48b9-a819-12f7b6741965
  status:
    cipherPolicy: DEFAULT
    ip: 198.18.0.8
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
    generation: 6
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
      time: "2027-01-02T11:17:28Z"
    name: slb.mooring.dev.front
    uid: 384120be-eb11-4040-b6f2-f38096b23c55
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
      uid: 0714dce1-b77c-4408-880f-fa3ff798c95c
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
      forwarding rules: 35a2c3a99e:35a2c3a99e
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
      time: "2027-01-02T11:17:28Z"
    name: slb.mooring.dev.mesh
    uid: 3044f9f9-d73e-4c77-934d-a90f2c6ae713
  spec:
    deletionPolicy: delete
    holders:
    - ports:
      - 5432/tcp
      service: default/mesh-database
    idAnnotation: Due
    lastName: mesh
    loadBalancerID: a9a162ba-865a-4c1d-8800-c5a573b5df2a
    nodeSelector: ""
    service:
      name: mesh
      namespace: slb.mooring.dev
      uid: 3b035a63-4cba-4085-a7b5-e5850ecc7b68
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
    ip: 198.18.0.27
    name: mesh
    network: EXTERNAL
    phase: Bound
    project: 0319dd3b-9680-428a-84e1-ae79898c1d24
    service: slb.mooring.dev/mesh
    size: 1
    type: REGIONAL_NETWORK
- apiVersion: v1
  data:
    clusterUID: 4bac69b0-ca14-44aa-83fc-cda8c6fc08f9
    droplets: 400000001 400000002 400000003
    letGo: 0049909a-4069-41fe-8205-074de82f5a6f 4df9de05-fb02-417d-896b-4553c8e407f6
      5dff34b7-b412-48a2-84b3-d47a6e9382fb 7823453b-804e-41e6-8d4d-886e35c55f73 93cab505-ecbf-4600-81ac-42e908e7c867
      d8d4bb9d-57de-4bbd-8787-6d471467bd45 de1beda7-09e6-4bc2-8a21-3ef7d4bf0fd6 f18e14a5-36b7-432f-8b64-3b9539fee606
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
      time: "2027-01-02T11:17:30Z"
    name: mooring-cluster-history
    namespace: kube-system
    uid: 4d034c40-6036-411f-965a-9533d809514a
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
    uid: 2ba86670-1951-406f-927e-dc1b859cb39a
- apiVersion: v1
  data:
    tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJZVENDQVFhZ0F3SUJBZ0lVQmo2QWkyaTNCWEc5WEwrbW1qamFtblVtbjNjd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXhNR2FYTnpkV1Z5TUNBWERUSXlNREV3TXpFeE1UY3lObG9ZRHpJeE1URXhNakV6TVRFeApOekkyV2pBVE1SRXdEd1lEVlFRREV3aGhjSEF1ZEdWemREQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VICkEwSUFCQjRUUWtRcDk4RWgrQ005anphYnUvK0xQSDkxRVZ4d2h6T0hZd0RNblBNVmlBL1k0WDNTYXdPUXI3VWYKZTU2Z1Y4bmxoUXczdEIzclNNdVZaUFlsMDZTak9EQTJNQjhHQTFVZEl3UVlNQmFBRlAvTWp2OHY4ZXpOQVBVVQpOWFR6cE9IbTJYdWhNQk1HQTFVZEVRUU1NQXFDQ0dGd2NDNTBaWE4wTUFvR0NDcUdTTTQ5QkFNQ0Ewa0FNRVlDCklRQzRMaHB2ejcweldYa1pQTHoyU0FWYXRqakt0N0w4c1R3MHQ1QTJ3MWVxa3dJaEFLaGt1VEd1c29BODlaQ1MKYzhiaTdGY3l1WEhvMjhXMXF0REtHV0Y4QUZvZQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlCaHpDQ0FTNmdBd0lCQWdJVWRGajVqamM1Qm1ZVkczZmNRT2ozK3VESDh1SXdDZ1lJS29aSXpqMEVBd0l3CkVERU9NQXdHQTFVRUF4TUZkWEJ3WlhJd0lCY05NVGN3TVRBeU1URXhOekkyV2hnUE1qRXlOekF4TURJeE1URTMKTWpaYU1CRXhEekFOQmdOVkJBTVRCbWx6YzNWbGNqQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQQpCRjJLQ0NNaWtSZHgyS1ViOUN6bUhCYjRtYzhxdng4MmNWWnIrcGF4Q21LV05JS3JpM0pmNnVQQ3REa0NLdDNqCkk0eE5kV0RrakhaQS9HTVkxUyszaFpxall6QmhNQTRHQTFVZER3RUIvd1FFQXdJQ0JEQVBCZ05WSFJNQkFmOEUKQlRBREFRSC9NQjBHQTFVZERnUVdCQlQvekk3L0wvSHN6UUQxRkRWMDg2VGg1dGw3b1RBZkJnTlZIU01FR0RBVwpnQlF4SUpuY09Gdi9LZHU5WHNYQTNad1VUeTU5dlRBS0JnZ3Foa2pPUFFRREFnTkhBREJFQWlCZkZxY3hCT0tPCkJCcU0vMDcyQWZUUjlON2lybHRIN29NZmx5SGNBK1o2NUFJZ1N4QUp4bDB2Y3FTUFkva3c3T2dYcDBuS0ExSDIKbFhmVGIzMXREb2taYmFZPQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlCaGpDQ0FTeWdBd0lCQWdJVVgrY0RCN1BTVlg4VlJKcU1UaWhqYVZERUF0VXdDZ1lJS29aSXpqMEVBd0l3CkR6RU5NQXNHQTFVRUF4TUVjbTl2ZERBZ0Z3MHhOekF4TURJeE1URTNNalphR0E4eU1USTNNREV3TWpFeE1UY3kKTmxvd0VERU9NQXdHQTFVRUF4TUZkWEJ3WlhJd1dUQVRCZ2NxaGtqT1BRSUJCZ2dxaGtqT1BRTUJCd05DQUFUVQpNVUhHMytzbVBzWExLUitRR25NS24xT2hIOVdFSkhZOFZRNHUrSXRlam1rV0JiV3M3c3VqdW1nZ25nNzdlZ0JIClFqWHRKMXpVeWZsek9UZVA4cWJObzJNd1lUQU9CZ05WSFE4QkFmOEVCQU1DQWdRd0R3WURWUjBUQVFIL0JBVXcKQXdFQi96QWRCZ05WSFE0RUZnUVVNU0NaM0RoYi95bmJ2VjdGd04yY0ZFOHVmYjB3SHdZRFZSMGpCQmd3Rm9BVQpXQ1AyRlVHQXh5a1ZQSjFSaHhMeVBweVZHUE13Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUloQVBMUUxJYmxYazA1CkZvYUZZT1B4NWFlSXR2VlB5RzZoRk9SRWozRGhsZi9nQWlCdGRWdmJUWjJ1aDhQUGhCNjYzZk9TdW8rcmVDa3gKOHJ2MGdvWE1JalJvc0E9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ0NQdDBOcXZZMVQxN1A4c3QKMlRyS0s2ejZRMVJJMWNlZVVnVit5Y25lc2QraFJBTkNBQVFlRTBKRUtmZkJJZmdqUFk4Mm03di9pengvZFJGYwpjSWN6aDJNQXpKenpGWWdQMk9GOTBtc0RrSysxSDN1ZW9GZko1WVVNTjdRZDYwakxsV1QySmRPawotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
  kind: Secret
  metadata:
    creationTimestamp: "2027-01-02T11:17:26Z"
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
      time: "2027-01-02T11:17:26Z"
    name: shop-tls
    namespace: default
    uid: 2075c121-201c-4507-b5e9-513a687552cb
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
      time: "2027-01-02T11:17:28Z"
    name: front
    uid: 0714dce1-b77c-4408-880f-fa3ff798c95c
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
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: Load balancer "front" (7b229676-af7a-454c-8670-d640bc1734ff) serves
        at 198.18.0.23.
      observedGeneration: 1
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:28Z"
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
      time: "2027-01-02T11:17:28Z"
    name: mesh
    uid: 3b035a63-4cba-4085-a7b5-e5850ecc7b68
  spec:
    allowedNamespaces:
    - default
    loadBalancerClass: ""
    settings:
      allow-rules: cidr:192.0.2.0/24
      name: mesh
  status:
    addresses:
    - 198.18.0.27
    conditions:
    - lastTransitionTime: "2027-01-02T11:17:28Z"
      message: Load balancer "mesh" (a9a162ba-865a-4c1d-8800-c5a573b5df2a) serves
        at 198.18.0.27.
      observedGeneration: 1
      reason: Serving
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2027-01-02T11:17:28Z"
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
time: "2027-01-02T11:17:37Z"
