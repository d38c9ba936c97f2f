apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../group]
nameSuffix: -a
labels:
  - pairs: {group: a, slots: "2"}   # slots cannot change; to resize, add a group
    includeSelectors: true
replicas:
  - {name: nut, count: 3}   # the slots and one spare
