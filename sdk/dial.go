package sdk

import (
	"context"
	"crypto/tls"
	"net"
)

// Dialer reaches one server, for a protocol other than HTTP. A connection names
// that server in a setting tagged "server,type=string", which holds a host name.
type Dialer interface {
	// Dial opens a TCP connection. It returns an [*Error] if it refuses to.
	Dial(ctx context.Context, port int) (net.Conn, error)
	// TLS returns the configuration that checks the server's certificate.
	TLS() *tls.Config
}

// Dial opens a TCP connection to a port of the connection's own server, and
// closes it when ctx ends.
func (e *Env) Dial(ctx context.Context, port int) (net.Conn, error) {
	if e.HTTP == nil || e.Server == nil {
		return nil, errNoEgress
	}
	conn, err := e.Server.Dial(ctx, port)
	if err != nil {
		return nil, e.networkError(err, false)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	return conn, nil
}

// Interrupted classifies a failure to read or write on what [Env.Dial] opened.
func (e *Env) Interrupted(ctx context.Context, err error, mayHaveActed bool) *Error {
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return e.networkError(err, mayHaveActed)
}
