# From an unpacked release: docker build --file deploy/docker/Dockerfile --tag nut .
FROM eclipse-temurin:25-jdk

# curl is for health checks, and openssl for make-secrets. Hadoop needs the user to have a name.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl openssl \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 nut \
    && useradd --uid 10001 --gid nut --home-dir /var/lib/nut nut \
    && install --directory --owner nut --group nut /var/lib/nut /etc/nut/secrets

COPY lib /opt/nut/lib
COPY bin /opt/nut/bin
COPY conf /opt/nut/conf
COPY LICENSE /opt/nut/
COPY deploy/make-secrets deploy/rebuild /opt/nut/deploy/
COPY deploy/docker/hbase /opt/nut/deploy/docker/

ENV PATH=/opt/nut/bin:$PATH NUT_HOME=/var/lib/nut
USER 10001:10001
WORKDIR /var/lib/nut
EXPOSE 7700 7701 7710
ENTRYPOINT ["nut"]
CMD ["--help"]
