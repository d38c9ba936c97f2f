apiVersion: apps/v1
kind: Deployment
metadata:
  name: nut-maintainer
spec:
  replicas: 1   # of several, one is elected
  selector:
    matchLabels: {app: nut-maintainer}
  template:
    metadata:
      labels: {app: nut-maintainer}
    spec:
      containers:
        - name: nut
          image: nut
          args: [maintain, --conf=/etc/nut/conf/nut.yaml]
          ports:
            - {name: monitoring, containerPort: 7710}
          resources:
            requests: {cpu: "1", memory: 1536Mi}
            limits: {memory: 2Gi}
      volumes:
        - {name: data, emptyDir: {}}
