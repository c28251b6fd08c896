apiVersion: v2
name: mooring
description: A Kubernetes cloud-controller-manager for DigitalOcean that ties each Service to one load balancer, by ID
type: application
version: 0.3.0
# The version of everything that is released: binaries, image and manifests.
appVersion: v0.3.0
# Older API servers drop a Service's ipMode. The -0 admits versions such as v1.31.1-do.1.
kubeVersion: ">=1.30.0-0"
keywords: [cloud-controller-manager, digitalocean, load-balancer]
