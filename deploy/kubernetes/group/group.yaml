# One group. Each folder in ../groups makes a copy with its own name.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nut
spec:
  replicas: 3   # slots and spares
  serviceName: nut-servers
  podManagementPolicy: Parallel
  minReadySeconds: 40   # clients' JVMs may keep a restarted pod's old address for 30 s
  selector:
    matchLabels: {app: nut-server}
  template:
    metadata:
      labels: {app: nut-server}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: nut-server}
      containers:
        - name: nut
          image: nut
          args:
            - server
            - --conf=/etc/nut/conf/nut.yaml
            - --id=$(POD)
            - --group=$(GROUP)
            - --slots=$(SLOTS)
            - --spares=1
            - --advertise=$(POD).nut-servers.$(NAMESPACE).svc:7701
          env:
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
            - {name: GROUP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['group']"}}}
            - {name: SLOTS, valueFrom: {fieldRef: {fieldPath: "metadata.labels['slots']"}}}
            - {name: NUT_JAVA_OPTS, value: -Xmx1g}
          ports:
            - {name: search, containerPort: 7701}
            - {name: monitoring, containerPort: 7710}
          # Mapped shards count as the pod's memory, so a limit would push them out of the page cache.
          resources:
            requests: {cpu: "2", memory: 4Gi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 50Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nut
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: nut-server}
