# DNS over UDP and TCP on a network load balancer, which keeps the client's address.
apiVersion: v1
kind: Service
metadata:
  name: dns
  annotations:
    service.beta.kubernetes.io/do-loadbalancer-name: example-dns
    service.beta.kubernetes.io/do-loadbalancer-type: REGIONAL_NETWORK
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector:
    app: dns
  ports:
    - {name: udp, port: 53, protocol: UDP}
    - {name: tcp, port: 53, protocol: TCP}
