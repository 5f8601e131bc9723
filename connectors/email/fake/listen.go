package fake

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"sync"
	"syscall"
	"time"

	"github.com/emersion/go-smtp"
)

// certificate signs itself, and is trusted only through [Server.TLS].
var certificate = sync.OnceValue(func() tls.Certificate {
	// Only a malformed template could fail here, and no handshake would then pass.
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{DNSNames: []string{Host}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0)}
	der, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
	leaf, _ := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private, Leaf: leaf}
})

// TLS returns a client's configuration that trusts the server alone.
func (*Server) TLS() *tls.Config {
	roots := x509.NewCertPool()
	roots.AddCert(certificate().Leaf)
	return &tls.Config{ServerName: Host, RootCAs: roots}
}

// Dial serves one session on a loopback port of its own, as the given port would.
func (s *Server) Dial(ctx context.Context, port int) (net.Conn, error) {
	if port != 25 && port != 465 && port != 587 {
		return nil, syscall.ECONNREFUSED
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: c, call: ctx}, nil
	}))
	server.Domain, server.ErrorLog = Host, log.New(io.Discard, "", 0)
	listener = single{listener}
	switch config := (&tls.Config{Certificates: []tls.Certificate{certificate()}}); port {
	case 465:
		listener = tls.NewListener(listener, config)
	case 587:
		server.TLSConfig = config
	}
	go server.Serve(listener) //nolint:errcheck // It returns once the listener has closed itself.
	return conn, nil
}

// single stops listening after one connection.
type single struct{ net.Listener }

func (l single) Accept() (net.Conn, error) {
	defer l.Close()
	return l.Listener.Accept()
}
