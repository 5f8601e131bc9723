// Package sdktest certifies a connector against a fake of its provider.
//
// A connector's test declares a [Suite] and runs it. Each check gets a fresh
// fake behind a transport that can reach nothing else. Whatever its subject, a
// check also fails if the connector calls a host that it may not, or shows a
// secret in a log, an error or an output.
//
// A fake is any [net/http.Handler]. It sees the host and path that the
// connector asked for. If it is also an [sdkfake.Refuser], the failures that
// the suite stages come in the provider's own words.
//
// For a connector's own tests there are [NewEnv] and [Call].
package sdktest
