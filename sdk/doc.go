// Package sdk is everything that a Patchbay connector imports.
//
// A connector is a narrow adapter for one service. It declares a [Manifest]
// and a [Behavior], and hands both to [Define]. Its settings, inputs and
// outputs are plain structs whose tags give their form, validation and
// reference page; see [SchemaOf].
//
// A connector keeps no state, sees no database and reaches the outside only
// through [Env.Do]. It never retries a write: it returns an [*Error] that says
// what kind of trouble it met and whether the provider may have acted, and the
// platform decides what happens next.
//
// Names that end in Spec are the typed side, which connectors write.
// [Connector], [Action] and [Trigger] are the untyped side, which the platform
// and package sdktest call.
package sdk
