# Gives each server the name POD.nut-servers.nut.svc. Clients choose among them through ZooKeeper.
apiVersion: v1
kind: Service
metadata:
  name: nut-servers
spec:
  clusterIP: None
  publishNotReadyAddresses: true   # a server answers before it is ready, and while it stops
  selector: {app: nut-server}
  ports:
    - {name: search, port: 7701}
    - {name: monitoring, port: 7710}
