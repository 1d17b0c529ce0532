# From the repository's root: docker build -f deploy/Dockerfile -t poolglass .
FROM node:26-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack --pack-destination /tmp

FROM node:26-slim
RUN --mount=from=build,source=/tmp,target=/packed \
    npm install --global --ignore-scripts /packed/poolglass-*.tgz \
    && npm cache clean --force \
    && install -d -o node -g node -m 700 /data
# The image's `node` user, by number so that Kubernetes can tell it is not root.
USER 1000:1000
ENV POOLGLASS_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["poolglass"]
CMD ["serve", "--host", "0.0.0.0"]
