// Decrypts a push from standard input with http_ece, given the browser's private key and auth secret.
const [key, authSecret] = process.argv.slice(2);
const privateKey = require("node:crypto").createECDH("prime256v1");
privateKey.setPrivateKey(key, "hex");
const body = require("node:fs").readFileSync(0);
process.stdout.write(require(process.env.HTTP_ECE).decrypt(body, { version: "aes128gcm", privateKey, authSecret }));
