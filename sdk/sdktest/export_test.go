package sdktest

import "context"

// RunCheck returns the result of the named check, or nil if there is none.
func (s Suite[F]) RunCheck(ctx context.Context, name string) error {
	for _, c := range s.checks() {
		if c.name == name {
			return s.run(ctx, c)
		}
	}
	return nil
}
