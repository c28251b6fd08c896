terraform {
  required_providers {
    digitalocean = {
      source = "digitalocean/digitalocean"
    }
  }
}

# The provider reads DIGITALOCEAN_TOKEN and, if it is set, DIGITALOCEAN_API_URL.
provider "digitalocean" {}

variable "load_balancer_name" {
  description = "The value of the Service's do-loadbalancer-name annotation."
  type        = string
  default     = "prod-ingress"
}

# A data source only reads, so Terraform and Mooring never undo each other's work.
data "digitalocean_loadbalancer" "ingress" {
  name = var.load_balancer_name
}

output "ip" {
  value = data.digitalocean_loadbalancer.ingress.ip
}

output "status" {
  value = data.digitalocean_loadbalancer.ingress.status
}

output "id" {
  value = data.digitalocean_loadbalancer.ingress.id
}
