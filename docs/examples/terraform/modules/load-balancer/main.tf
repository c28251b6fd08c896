# Waits for a Service's load balancer, looks it up by name, and checks that it is the Service's own.
# It runs "kubectl mooring wait", which reads KUBECONFIG.

terraform {
  required_version = ">= 1.4"
  required_providers {
    digitalocean = { source = "digitalocean/digitalocean" }
    kubernetes   = { source = "hashicorp/kubernetes" }
  }
}

variable "namespace" {
  description = "The Service's namespace."
  type        = string
}

variable "service" {
  description = "The Service's name."
  type        = string
}

variable "name" {
  description = "The load balancer's name, as in the Service's do-loadbalancer-name."
  type        = string
}

variable "revision" {
  description = "A value that changes whenever the Service does. Each change makes the module wait again."
  type        = string
}

variable "timeout" {
  description = "How long to wait."
  type        = string
  default     = "10m"
}

resource "terraform_data" "ready" {
  triggers_replace = [var.namespace, var.service, var.name, var.revision]
  provisioner "local-exec" {
    # No shell reads the variables.
    interpreter = ["kubectl", "mooring", "wait", "--timeout=${var.timeout}", "--namespace=${var.namespace}"]
    command     = "service/${var.service}"
  }
}

# The binding has the ID of the Service's own load balancer.
data "kubernetes_resource" "binding" {
  api_version = "mooring.dev/v1alpha1"
  kind        = "LoadBalancerBinding"
  metadata {
    name = "${var.namespace}.${var.service}"
  }
  depends_on = [terraform_data.ready]
}

data "digitalocean_loadbalancer" "this" {
  name       = var.name
  depends_on = [terraform_data.ready]
  lifecycle {
    postcondition {
      condition     = self.id == data.kubernetes_resource.binding.object.spec.loadBalancerID
      error_message = "Another load balancer has this name."
    }
  }
}

output "id" {
  description = "The load balancer's ID."
  value       = data.digitalocean_loadbalancer.this.id
}

output "ip" {
  description = "The load balancer's IPv4 address."
  value       = data.digitalocean_loadbalancer.this.ip
}
