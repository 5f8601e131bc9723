package apptest

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"strings"

	"patchbay/internal/flow"
	"patchbay/internal/flowfile"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Reply is the server's answer to a request.
type Reply struct {
	Status int
	Body   string
}

// Apply applies a flow file, which may use no variable, to the default workspace.
func (s *Server) Apply(yaml string) {
	s.tb.Helper()
	file, err := flowfile.Parse(strings.NewReader(yaml), func(string) string { return "" })
	s.must(err)
	_, err = s.Files.Apply(s.tb.Context(), workspace.Default, file, false)
	s.must(err)
}

// Workspace returns the default workspace's id.
func (s *Server) Workspace() int64 {
	s.tb.Helper()
	w, err := workspace.Find(s.Read(), workspace.Default)
	s.must(err)
	return w.ID
}

// Flow returns the default workspace's flow of the given name.
func (s *Server) Flow(name string) *flow.Flow {
	s.tb.Helper()
	f, err := s.Flows.Named(s.Read(), s.Workspace(), name)
	s.must(err)
	return f
}

// Post delivers a webhook to a flow. It is safe for concurrent use.
func (s *Server) Post(f *flow.Flow, hook *sdk.Webhook) (Reply, error) {
	return s.do(http.MethodPost, f.WebhookPath(), hook)
}

// Send posts JSON that the named flow must accept, and returns the id of that
// flow's latest run.
func (s *Server) Send(flowName, json string) int64 {
	s.tb.Helper()
	return s.SendHook(flowName, &sdk.Webhook{Header: http.Header{"Content-Type": {"application/json"}}, Body: []byte(json)})
}

// SendHook is [Server.Send] for a webhook of any form.
func (s *Server) SendHook(flowName string, hook *sdk.Webhook) int64 {
	s.tb.Helper()
	f := s.Flow(flowName)
	reply, err := s.Post(f, hook)
	s.must(err)
	runs, err := run.List(s.Read(), run.Query{WorkspaceID: f.WorkspaceID, FlowID: f.ID, Limit: 1})
	s.must(err)
	if reply.Status != http.StatusOK || len(runs) == 0 {
		s.tb.Fatalf("flow %s made no run of the webhook: %+v", flowName, reply)
	}
	return runs[0].ID
}

func (s *Server) do(method, path string, hook *sdk.Webhook) (Reply, error) {
	req, err := http.NewRequestWithContext(s.tb.Context(), method, s.URL+path, bytes.NewReader(hook.Body))
	if err != nil {
		return Reply{}, err
	}
	maps.Copy(req.Header, hook.Header)
	resp, err := s.client.Do(req)
	if err != nil {
		return Reply{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return Reply{resp.StatusCode, string(body)}, err
}
