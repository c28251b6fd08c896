# An ingress controller that ends TLS itself and learns each client's address
# from PROXY protocol. Turn that on in the controller too.
apiVersion: v1
kind: Service
metadata:
  name: ingress
  annotations:
    service.beta.kubernetes.io/do-loadbalancer-name: example-ingress
    service.beta.kubernetes.io/do-loadbalancer-type: REGIONAL
    service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol: "true"
    # DNS points at this IP, so keep it through a reinstall.
    service.beta.kubernetes.io/do-loadbalancer-deletion-policy: retain
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector:
    app: ingress
  ports:
    - {name: http, port: 80, targetPort: 8080}
    - {name: https, port: 443, targetPort: 8443}
