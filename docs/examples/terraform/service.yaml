apiVersion: v1
kind: Service
metadata:
  name: ingress
  namespace: default
  annotations:
    service.beta.kubernetes.io/do-loadbalancer-name: prod-ingress
spec:
  type: LoadBalancer
  selector:
    app: ingress
  ports:
    - name: http
      port: 80
    - name: https
      port: 443
