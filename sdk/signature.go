package sdk

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
)

// SameSecret compares what a request holds with what it should, in constant
// time. Nothing matches an empty secret.
func SameSecret(got, want string) bool { return want != "" && hmac.Equal([]byte(got), []byte(want)) }

// Base64HMAC returns the HMAC-SHA256 of a message, keyed with a secret's own text.
func Base64HMAC(secret string, message []byte) string {
	return base64.StdEncoding.EncodeToString(sign(secret, message))
}

// HexHMAC is [Base64HMAC] in lower-case hexadecimal.
func HexHMAC(secret string, message []byte) string { return hex.EncodeToString(sign(secret, message)) }

func sign(secret string, message []byte) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(message)
	return mac.Sum(nil)
}

// BadSignature refuses a webhook, with a status of the provider's liking, or 0
// for the usual one.
func (e *Env) BadSignature(status int) error {
	refusal := e.Errorf(KindAuth, "BAD_SIGNATURE", "The notice's signature is missing or wrong; check the secret on the connection.")
	refusal.Status = status
	return refusal
}
