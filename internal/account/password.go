package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/bcrypt"

	"patchbay/sdk"
)

const (
	minPassword = 8
	maxPassword = 256
)

// The costs are one of the pairs that OWASP rates as equal, chosen for its small memory.
const (
	argonKiB    = 12 << 10
	argonPasses = 3
	argonFormat = "$argon2id$v=19$m=%d,t=%d,p=1$"
)

var (
	argonPrefix = fmt.Sprintf(argonFormat, argonKiB, argonPasses)
	// decoy takes as long to check as a real hash, and matches nothing.
	decoy = argonPrefix + "decoydecoydecoydecoy$"
	// hashers bounds the memory that a burst of sign-ins can take.
	hashers = make(chan struct{}, 2)
	// An idle process would otherwise keep that memory for minutes.
	release = sync.OnceValue(func() *time.Timer { return time.AfterFunc(time.Hour, debug.FreeOSMemory) })
)

func takeHasher(ctx context.Context) (done func(), err error) {
	select {
	case hashers <- struct{}{}:
		return func() { <-hashers; release().Reset(time.Second) }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func checkPassword(password string) error {
	if n := utf8.RuneCountInString(password); n < minPassword || n > maxPassword {
		return sdk.Invalid("password", "must be %d to %d characters long", minPassword, maxPassword)
	}
	return nil
}

// hashPassword returns an argon2id hash in the PHC string format.
func hashPassword(ctx context.Context, password string) (string, error) {
	done, err := takeHasher(ctx)
	if err != nil {
		return "", err
	}
	defer done()
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It cannot fail.
	return argonPrefix + base64.RawStdEncoding.EncodeToString(salt) + "$" + argon(password, salt, argonKiB, argonPasses), nil
}

func argon(password string, salt []byte, kib, passes uint32) string {
	return base64.RawStdEncoding.EncodeToString(argon2.IDKey([]byte(password), salt, passes, kib, 1, 32))
}

// verifyPassword checks a password against an argon2id hash or an imported bcrypt one.
func verifyPassword(ctx context.Context, stored, password string) (bool, error) {
	done, err := takeHasher(ctx)
	if err != nil {
		return false, err
	}
	defer done()
	if strings.HasPrefix(stored, "$2") {
		return bcrypt.CompareHashAndPassword([]byte(stored), []byte(password)) == nil, nil
	}
	var (
		kib, passes uint32
		rest        string
	)
	if _, err := fmt.Sscanf(stored, argonFormat+"%s", &kib, &passes, &rest); err != nil {
		return false, fmt.Errorf("read a password's hash: %w", err)
	}
	encodedSalt, want, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err != nil {
		return false, fmt.Errorf("read a password's salt: %w", err)
	}
	return subtle.ConstantTimeCompare([]byte(argon(password, salt, kib, passes)), []byte(want)) == 1, nil
}
