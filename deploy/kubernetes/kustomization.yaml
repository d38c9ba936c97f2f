# Two groups, two gateways and a maintainer, on your ZooKeeper, HBase, HDFS and memcached.
# See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: nut
resources:
  - namespace.yaml
  - servers.yaml
  - groups/a
  - groups/b
  - gateway.yaml
  - maintainer.yaml
images:
  - {name: nut, newName: example.com/nut, newTag: "1"}   # the name and tag that you pushed
patches:
  - path: pod.yaml
    target: {kind: StatefulSet|Deployment}
configMapGenerator:
  - name: nut
    files: [nut.yaml]
secretGenerator:
  - name: nut
    files:
      - secrets/ca.crt
      - secrets/nut.crt
      - secrets/nut.key
      - secrets/cluster.secret
      - secrets/search.keys
      - secrets/write.keys
      - secrets/monitoring.keys
