# .ci/package.sh repeats the RUN steps outside Docker, so they keep to one line and to relative paths.
FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# Packing builds, and keeps only what package.json lists under "files".
RUN npm pack --silent && tar -xzf stoa-*.tgz
RUN cp package-lock.json package/ && cd package && npm ci --omit=dev --ignore-scripts --no-audit --no-fund
# Files keep the modes of the clone, whose umask may have closed them to the image's user.
RUN chmod -R a+rX package

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /src/package ./
RUN ln -s /app/bin/stoa.js /usr/local/bin/stoa && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production STOA_HOST=0.0.0.0 STOA_DATA_DIR=/data
USER node
EXPOSE 4100 4200 4300
CMD ["stoa", "up"]
