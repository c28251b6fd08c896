# The builder needs go, sh, sed, mkdir, dirname and CA roots. After
# "make vendor" the build needs no network.
ARG BUILDER=golang:1.26.8

FROM --platform=$BUILDPLATFORM $BUILDER AS build
ARG TARGETARCH
ARG COMMIT
WORKDIR /src
COPY . .
RUN GOOS=linux GOARCH=$TARGETARCH sh releases/build.sh /out

FROM scratch
LABEL org.opencontainers.image.title="Mooring" \
      org.opencontainers.image.description="A Kubernetes cloud-controller-manager for DigitalOcean" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/ /bin/
COPY LICENSE /
USER 65532:65532
# Not an ENTRYPOINT, so that naming another binary is enough to run it.
CMD ["/bin/digitalocean-cloud-controller-manager"]
