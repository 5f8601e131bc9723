package mapping

import (
	"encoding/json"

	"patchbay/sdk"
)

const (
	// maxSize bounds, in bytes, any one value and all the slots of an input.
	maxSize = 4 << 20
	// maxWork bounds the time and memory of a run. Its unit is a byte handled.
	maxWork = 64 << 20
	// itemWork is the price of one operation on one item of a list.
	itemWork = 128
)

var (
	errTooLarge    = sdk.Invalid("", "cannot be worked out: the result is larger than %d MiB", maxSize>>20)
	errTooMuchWork = sdk.Invalid("", "cannot be worked out: the data takes more than %d MiB of processing", maxWork>>20)
)

// eval computes one node of an expression.
type eval func(*run) (any, error)

// run is the state of one evaluation.
type run struct {
	scope Scope
	// item is the value of #. List functions do not nest, so there is only one.
	item any
	work int
}

// operand evaluates e and pays for reading all of its value. Whatever takes
// longer than that, or builds something much larger, has to pay or check first.
func (r *run) operand(e eval) (any, error) {
	value, err := e(r)
	if err != nil {
		return nil, err
	}
	size := sizeOf(value, maxSize)
	if size > maxSize {
		return nil, errTooLarge
	}
	return value, r.spend(size, 1)
}

// operands is [run.operand] for several nodes.
func (r *run) operands(evals []eval) ([]any, error) {
	values := make([]any, len(evals))
	for i, e := range evals {
		var err error
		if values[i], err = r.operand(e); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// spend pays for count things at a price each.
func (r *run) spend(count, price int) error {
	if exceeds(count, price, maxWork-r.work) {
		return errTooMuchWork
	}
	r.work += count * price
	return nil
}

// exceeds reports whether count*each is over limit, even where int has 32 bits.
func exceeds(count, each, limit int) bool { return int64(count)*int64(each) > int64(limit) }

// sizeOf estimates the length of a value's JSON. It stops counting once past
// limit, since a small list can refer to a large value many times.
func sizeOf(value any, limit int) int {
	size := 1
	switch v := value.(type) {
	case string:
		return len(v)
	case json.Number:
		return len(v)
	case []any:
		for _, item := range v {
			if size += len(",") + sizeOf(item, limit-size); size > limit {
				break
			}
		}
	case sdk.Values:
		for key, member := range v {
			if size += len(key) + len(`"":,`) + sizeOf(member, limit-size); size > limit {
				break
			}
		}
	}
	return size
}
