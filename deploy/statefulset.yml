apiVersion: v1
kind: Service
metadata:
  name: poolglass
spec:
  clusterIP: None
  selector: { app: poolglass }
  ports:
    - { name: http, port: 3000 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: poolglass
spec:
  # A second replica would be a second Poolglass, with its own users and history, sampling every server again.
  replicas: 1
  serviceName: poolglass
  selector:
    matchLabels: { app: poolglass }
  template:
    metadata:
      labels: { app: poolglass }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: poolglass
          # Build it from deploy/Dockerfile, and push it to your own registry.
          image: registry.example.com/poolglass:0.1.0
          envFrom:
            - secretRef: { name: poolglass }
          ports:
            - { name: http, containerPort: 3000 }
          # A migration runs before the port opens.
          startupProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /api/health, port: http }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 512Mi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          # The default cap on the database is 10 GB, and a backup needs as much again.
          requests: { storage: 25Gi }
