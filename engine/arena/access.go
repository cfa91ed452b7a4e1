package arena

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"
)

// Access says who may start games. The zero value is open, with no operator.
type Access struct {
	operatorHash string
	invite       bool
}

// ParseAccess reads the values of PARLOR_ACCESS and PARLOR_OPERATOR_KEY.
func ParseAccess(mode, operatorKey string) (Access, error) {
	var access Access
	if operatorKey = strings.TrimSpace(operatorKey); operatorKey != "" {
		access = Access{operatorHash: hash(operatorKey), invite: true}
	}
	switch strings.ToLower(strings.TrimSpace(mode)) {
	case "":
	case "open":
		access.invite = false
	case "invite":
		if !access.invite {
			return Access{}, errors.New("PARLOR_ACCESS is invite, so PARLOR_OPERATOR_KEY must be set")
		}
	default:
		return Access{}, fmt.Errorf("PARLOR_ACCESS must be open or invite, not %q", mode)
	}
	return access, nil
}

func (a Access) isOperator(bearer string) bool {
	return subtle.ConstantTimeCompare([]byte(hash(bearer)), []byte(a.operatorHash)) == 1
}
