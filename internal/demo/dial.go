package demo

import "patchbay/sdk"

// standIns returns the fakes that are dialed, as a mail server is. It is never
// nil, so no other server can be.
func (w *world) standIns() map[string]sdk.Dialer {
	servers := map[string]sdk.Dialer{}
	for _, p := range w.providers {
		for host := range p.hosts {
			servers[host], _ = p.fake.(sdk.Dialer)
		}
	}
	return servers
}
