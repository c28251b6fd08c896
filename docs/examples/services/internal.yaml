# A database with no public address, open to one range of the VPC.
apiVersion: v1
kind: Service
metadata:
  name: postgres
  annotations:
    service.beta.kubernetes.io/do-loadbalancer-name: example-postgres
    service.beta.kubernetes.io/do-loadbalancer-type: REGIONAL
    service.beta.kubernetes.io/do-loadbalancer-network: INTERNAL
spec:
  type: LoadBalancer
  loadBalancerSourceRanges:
    - 10.110.0.0/20
  selector:
    app: postgres
  ports:
    - {name: postgres, port: 5432}
