package sdktest

import (
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

// OAuthConnection returns a connection that an [sdkfake.OAuth] accepts.
func OAuthConnection(settings sdk.Values) Connection {
	return Connection{
		Auth: sdk.AuthOAuth2, Settings: settings, ClientID: sdkfake.ClientID, ClientSecret: sdkfake.ClientSecret,
		Token: sdk.Token{Access: sdkfake.AccessToken, Refresh: sdkfake.RefreshToken, RedirectURL: sdkfake.RedirectURL},
	}
}

// OAuthConsent returns a consent that an [sdkfake.OAuth] accepts.
func OAuthConsent() sdk.Consent {
	return sdk.Consent{RedirectURL: sdkfake.RedirectURL, State: "state", Callback: map[string]string{"code": sdkfake.Code}}
}
