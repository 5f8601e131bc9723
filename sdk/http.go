package sdk

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// A safe request is tried again after these pauses.
var safeRetries = [...]time.Duration{100 * time.Millisecond, 400 * time.Millisecond}

// Request is a call to a provider. It has at most one of JSON, Form and Body.
type Request struct {
	// Method is POST by default if there is a body, and GET otherwise.
	Method string
	URL    string
	Header http.Header
	// JSON is encoded as the body. A [json.RawMessage] goes byte for byte.
	JSON any
	Form url.Values
	// Body goes as it is, with the Content-Type in Header.
	Body []byte
	// Safe marks a request that changes nothing, as every GET is taken to.
	// It is retried briefly, and its errors never say that it may have acted.
	Safe bool
	// Peek, if set, reads only that many bytes of the reply and ignores a
	// failure to read them. It suits a call whose status says everything.
	Peek int64
}

// Response is a provider's answer, of any status.
type Response struct {
	Status int
	Header http.Header
	Body   []byte

	env  *Env
	safe bool
}

// Do sends a request. It returns an error only if no whole answer came; see
// [Response.Failure] for an answer that reports one.
func (e *Env) Do(ctx context.Context, req Request) (*Response, error) {
	if e.HTTP == nil {
		return nil, errNoEgress
	}
	body, contentType, err := req.body()
	if err != nil {
		return nil, err
	}
	if contentType == "" {
		req.Method = cmp.Or(req.Method, http.MethodGet)
	}
	req.Method = cmp.Or(req.Method, http.MethodPost)
	req.Safe = req.Safe || req.Method == http.MethodGet

	for try := 0; ; try++ {
		resp, err := e.send(ctx, req, body, contentType)
		passing := err != nil && AsError(err).Kind == KindNetwork ||
			err == nil && resp.Status >= http.StatusInternalServerError && resp.Header.Get("Retry-After") == ""
		if !req.Safe || !passing || try == len(safeRetries) {
			return resp, err
		}
		select {
		case <-ctx.Done():
			return resp, err
		case <-time.After(safeRetries[try]):
		}
	}
}

// DoJSON sends a request and decodes a 2xx answer into reply. Any other answer
// is classified by its status.
func (e *Env) DoJSON(ctx context.Context, req Request, reply any) error {
	resp, err := e.Do(ctx, req)
	if err != nil {
		return err
	}
	if !resp.OK() {
		return resp.Failure()
	}
	return resp.Decode(reply)
}

func (r Request) body() (body []byte, contentType string, err error) {
	if r.Form != nil {
		return []byte(r.Form.Encode()), "application/x-www-form-urlencoded", nil
	}
	if r.JSON == nil {
		return r.Body, r.Header.Get("Content-Type"), nil
	}
	body, isRaw := r.JSON.(json.RawMessage)
	if !isRaw {
		body, err = Encode(r.JSON)
	}
	return body, "application/json", err
}

func (e *Env) send(ctx context.Context, req Request, body []byte, contentType string) (*Response, error) {
	// Until there is a connection the provider cannot have acted. The transport
	// asks for a second one only when it knows that starting again is safe.
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	httpReq, err := http.NewRequestWithContext(ctx, req.Method, req.URL, bytes.NewReader(body))
	if err != nil {
		return nil, e.Errorf(KindValidation, "BAD_ADDRESS", "The connection's settings do not make a valid address.")
	}
	if contentType != "" {
		httpReq.Header.Set("Content-Type", contentType)
	}
	for name, values := range req.Header {
		httpReq.Header[http.CanonicalHeaderKey(name)] = values
	}

	httpResp, err := e.HTTP.Do(httpReq)
	if err != nil {
		return nil, e.networkError(err, connected.Load() && !req.Safe)
	}
	defer httpResp.Body.Close()
	resp := &Response{Status: httpResp.StatusCode, Header: httpResp.Header, env: e, safe: req.Safe}
	if req.Peek > 0 {
		resp.Body, _ = io.ReadAll(io.LimitReader(httpResp.Body, req.Peek))
	} else if resp.Body, err = io.ReadAll(httpResp.Body); err != nil {
		return nil, e.networkError(err, !req.Safe)
	}
	return resp, nil
}

func (e *Env) networkError(err error, mayHaveActed bool) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		failure := *refusal
		failure.MayHaveActed = mayHaveActed
		return &failure
	}
	failure := e.Errorf(KindNetwork, "UNREACHABLE", "The service could not be reached.")
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		failure = e.Errorf(KindNetwork, "TIMEOUT", "The service did not answer in time.")
	} else if mayHaveActed {
		failure = e.Errorf(KindNetwork, "CUT_OFF", "The connection broke before the service answered.")
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err // The URL may hold a token.
	}
	failure.Details, failure.MayHaveActed = err.Error(), mayHaveActed
	return failure
}

// Errorf is [Errorf] with the connector's key put before the code.
func (e *Env) Errorf(kind Kind, code, format string, args ...any) *Error {
	prefix := strings.ToUpper(strings.ReplaceAll(e.Connector, "-", "_"))
	return Errorf(kind, prefix+"_"+code, format, args...)
}

// BadReply is the error for an answer that lacks what it should hold.
func (e *Env) BadReply(mayHaveActed bool) *Error {
	failure := e.Errorf(KindProvider, "BAD_REPLY", "The service's answer could not be read.")
	failure.MayHaveActed = mayHaveActed
	return failure
}

// OK reports whether the status is 2xx.
func (r *Response) OK() bool { return r.Status/100 == 2 }

// Decode reads a JSON body into reply, keeping the digits of untyped numbers.
func (r *Response) Decode(reply any) error {
	if err := decodeInto(r.Body, reply); err != nil {
		failure := r.env.BadReply(!r.safe)
		failure.Details = r.quote()
		return failure
	}
	return nil
}

// Failure classifies an answer by its status alone, and quotes its body. A
// connector adjusts the result where its provider says more, or means
// something else.
func (r *Response) Failure() *Error {
	var failure *Error
	switch status := r.Status; {
	case status == http.StatusUnauthorized:
		failure = r.env.Errorf(KindAuth, "UNAUTHORIZED", "The service does not accept the connection's credentials.")
	case status == http.StatusForbidden:
		failure = r.env.Errorf(KindAuth, "FORBIDDEN", "The connection's credentials are not allowed to do this.")
	case status == http.StatusTooManyRequests:
		failure = r.env.Errorf(KindRateLimit, "RATE_LIMITED", "The service asked for a pause.")
	case status == http.StatusServiceUnavailable, status == http.StatusRequestTimeout, status == http.StatusTooEarly:
		failure = r.env.Errorf(KindProvider, "UNAVAILABLE", "The service is unavailable.")
	case status >= http.StatusInternalServerError, r.OK():
		failure = r.env.Errorf(KindProvider, "SERVER_ERROR", "The service failed while handling the request.")
		failure.MayHaveActed = !r.safe
	case status == http.StatusNotFound, status == http.StatusGone:
		failure = r.env.Errorf(KindValidation, "NOT_FOUND", "The service has nothing at that address.")
	case status < http.StatusBadRequest:
		failure = r.env.Errorf(KindValidation, "REDIRECTED", "The service answered with a redirect; use the address that it leads to.")
	default:
		failure = r.env.Errorf(KindValidation, "REJECTED", "The service refused the request.")
	}
	failure.Details, failure.RetryAfter = r.quote(), r.retryAfter()
	return failure
}

func (r *Response) quote() string {
	quote := "HTTP " + strconv.Itoa(r.Status)
	if body := bytes.TrimSpace(r.Body); len(body) > 0 {
		quote += ": " + string(body)
	}
	return quote
}

func (r *Response) retryAfter() time.Duration {
	value := r.Header.Get("Retry-After")
	if wait, err := time.ParseDuration(value + "s"); err == nil {
		return max(wait, 0)
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(at.Sub(r.env.Now()), 0)
	}
	return 0
}
