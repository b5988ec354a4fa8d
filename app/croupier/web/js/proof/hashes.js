// SHA-256 and HMAC come from a library, since browsers withhold `crypto.subtle` from pages on plain HTTP.

export { hmac } from "../../vendor/noble-hashes/hmac.js";
export { sha256 } from "../../vendor/noble-hashes/sha2.js";
