apiVersion: apps/v1
kind: Deployment
metadata:
  name: nut-gateway
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app: nut-gateway}
  template:
    metadata:
      labels: {app: nut-gateway}
    spec:
      containers:
        - name: nut
          image: nut
          args: [gateway, --conf=/etc/nut/conf/nut.yaml]
          ports:
            - {name: monitoring, containerPort: 7700}   # the API, and also the probes and metrics
          lifecycle:
            preStop:   # until the Service has stopped sending to it
              exec: {command: [sleep, "10"]}
          resources:
            requests: {cpu: "1", memory: 1536Mi}
            limits: {memory: 2Gi}
      volumes:
        - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: nut
spec:
  selector: {app: nut-gateway}
  ports:
    - {name: https, port: 7700}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nut-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: nut-gateway}
