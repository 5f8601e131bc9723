// Package sdkfake holds what the fakes of all providers have in common: a [Log]
// of what they received, and a [Switch] that makes them misbehave on demand.
//
// Fakes also serve outside tests, so the package does not import testing.
package sdkfake
