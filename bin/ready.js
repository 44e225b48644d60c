// A container's health check, since the image has no curl. The argument names the variable that holds the port.
const url = `http://127.0.0.1:${process.env[process.argv[2]]}/readyz`;
const response = await fetch(url, { signal: AbortSignal.timeout(6000) }).catch(() => null);
process.exit(response?.ok ? 0 : 1);
