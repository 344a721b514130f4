# The server as a container image. docs/shipping.md says how to run it.
#
#   docker build -t gridstep .

# Any image of Debian 12, and any that has /bin/micromamba. Neither ends up in the result.
ARG BASE=debian:12-slim
ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
WORKDIR /gridstep
COPY . .
# Emscripten and the compilers' output are kept from one build to the next.
ENV MAMBA_ROOT_PREFIX=/gridstep/build/tools/mamba \
    CCACHE_DIR=/gridstep/build/tools/ccache EM_COMPILER_WRAPPER=ccache
RUN --mount=type=cache,target=/gridstep/build/tools,sharing=locked \
    ./dev program && server/image/collect build/release/gridstep /image

FROM scratch
COPY --from=build /image/root/ /
COPY --from=build --chown=10001:10001 /image/volume/ /data/
USER 10001:10001
# The store is the default one, ./gridstep-data. Naming it here would conflict with GRIDSTEP_STORE.
WORKDIR /data
VOLUME /data
ENV PATH=/usr/bin GRIDSTEP_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["curl", "--fail", "--silent", "--show-error", "--noproxy", "*", "http://127.0.0.1:8080/readyz"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["gridstep"]
CMD ["serve"]
