FROM python:3.13-slim AS build
# phevaluator has no wheel for ARM Linux, so pip compiles it there.
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY app app
COPY migrations migrations
RUN python -m venv --without-pip /opt/croupier \
    && pip --python /opt/croupier/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home croupier && install -d -o croupier /data
COPY --from=build /opt/croupier /opt/croupier
ENV PATH=/opt/croupier/bin:$PATH CROUPIER_HOST=0.0.0.0 CROUPIER_PORT=54540
USER 10001
# The default database is croupier.db in the working folder.
WORKDIR /data
VOLUME /data
EXPOSE 54540
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['CROUPIER_PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["croupier"]
CMD ["serve"]
