package delivery

import (
	"patchbay/sdk"
)

// Codes for the reasons that the engine itself gives.
const (
	CodeFlowOff     = "FLOW_OFF"
	CodeFiltered    = "FILTERED"
	CodeIgnored     = "IGNORED"
	CodeCondition   = "CONDITION_NOT_MET"
	CodeNeedsStep   = "NEEDS_STEP"
	CodeInterrupted = "INTERRUPTED"
	CodeKeyExpired  = "KEY_EXPIRED"
	CodeDiscarded   = "DISCARDED"
	CodeRemoved     = "STEP_REMOVED"
	CodeThrottled   = "THROTTLED"
	CodeLoop        = "LOOP"
	CodeDailyLimit  = "DAILY_LIMIT"
)

var (
	errFlowOff   = reason(CodeFlowOff, "The flow was switched off.", "")
	errRemoved   = reason(CodeRemoved, "The flow no longer has this step.", "")
	errDiscarded = reason(CodeDiscarded, "Someone chose not to deliver this.", "")

	errInterrupted = &sdk.Error{
		Kind: sdk.KindNetwork, Code: CodeInterrupted, MayHaveActed: true,
		Message: "Patchbay stopped in the middle of the call, so the service may have acted on it.",
	}
	errKeyExpired = &sdk.Error{
		Kind: sdk.KindNetwork, Code: CodeKeyExpired, MayHaveActed: true,
		Message: "An earlier attempt may have acted, and the service would no longer recognize a repeat of it.",
	}
)

func reason(code, message, details string) *sdk.Error {
	return &sdk.Error{Kind: sdk.KindValidation, Code: code, Message: message, Details: details}
}
