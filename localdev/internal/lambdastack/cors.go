package lambdastack

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

type corsRules struct {
	AllowOrigins, AllowMethods, AllowHeaders, ExposeHeaders []string
	MaxAge                                                  json.Number
}

// apply puts the API's own CORS headers in place of the function's.
func (c *corsRules) apply(header http.Header, r *http.Request) {
	if c == nil {
		return
	}
	for name := range header {
		if strings.HasPrefix(name, "Access-Control-") {
			header.Del(name)
		}
	}
	origin := r.Header.Get("Origin")
	if origin != "" && slices.Contains(c.AllowOrigins, "*") {
		origin = "*"
	} else if !slices.Contains(c.AllowOrigins, origin) {
		return
	}
	set := func(name string, values ...string) {
		if value := strings.Join(values, ","); value != "" {
			header.Set("Access-Control-"+name, value)
		}
	}
	set("Allow-Origin", origin)
	set("Expose-Headers", c.ExposeHeaders...)
	if r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") != "" {
		set("Allow-Methods", c.AllowMethods...)
		set("Allow-Headers", c.AllowHeaders...)
		set("Max-Age", c.MaxAge.String())
	}
}
