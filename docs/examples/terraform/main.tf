# A Service, its load balancer and a DNS record, in one apply.

terraform {
  required_providers {
    digitalocean = { source = "digitalocean/digitalocean" }
    kubernetes   = { source = "hashicorp/kubernetes" }
  }
}

# It reads DIGITALOCEAN_TOKEN and, if that is set, DIGITALOCEAN_API_URL.
provider "digitalocean" {}

# It reads KUBE_CONFIG_PATH. The wait reads KUBECONFIG, so give both the same file.
provider "kubernetes" {
  # Mooring writes this one.
  ignore_annotations = ["^kubernetes\\.digitalocean\\.com/load-balancer-id$"]
}

variable "name" {
  description = "The load balancer's name."
  type        = string
  default     = "prod-ingress"
}

variable "annotations" {
  description = "More annotations for the Service."
  type        = map(string)
  default     = {}
}

variable "domain" {
  description = "A domain of the DigitalOcean account."
  type        = string
  default     = "example.com"
}

resource "kubernetes_service_v1" "ingress" {
  metadata {
    name        = "ingress"
    namespace   = "default"
    annotations = merge(var.annotations, { "service.beta.kubernetes.io/do-loadbalancer-name" = var.name })
  }
  spec {
    type     = "LoadBalancer"
    selector = { app = "ingress" }
    port {
      name = "http"
      port = 80
    }
    port {
      name = "https"
      port = 443
    }
  }
  # The module's wait also covers edits, and says what is wrong.
  wait_for_load_balancer = false
}

# It gets a new ID with each change of the Service.
resource "terraform_data" "service_revision" {
  lifecycle {
    replace_triggered_by = [kubernetes_service_v1.ingress]
  }
}

module "load_balancer" {
  source    = "./modules/load-balancer"
  namespace = kubernetes_service_v1.ingress.metadata[0].namespace
  service   = kubernetes_service_v1.ingress.metadata[0].name
  name      = var.name
  revision  = terraform_data.service_revision.id
}

resource "digitalocean_record" "www" {
  domain = var.domain
  type   = "A"
  name   = "www"
  value  = module.load_balancer.ip
}

output "ip" {
  value = module.load_balancer.ip
}
