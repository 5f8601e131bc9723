package vault

import (
	"encoding/json"

	"patchbay/sdk"
)

// SealJSON is [Vault.Seal] for a value's JSON.
func SealJSON[T any](v *Vault, value T, place string) ([]byte, error) {
	raw, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return v.Seal(raw, place)
}

// OpenJSON returns the value that [SealJSON] sealed.
func OpenJSON[T any](v *Vault, sealed []byte, place string) (value T, err error) {
	raw, err := v.Open(sealed, place)
	if err != nil {
		return value, err
	}
	return sdk.Decode[T](raw)
}
