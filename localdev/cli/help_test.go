package cli

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/localdev/internal/cast"
)

func helpOn(t *testing.T, topic string) string {
	t.Helper()
	out, err := run(t, "help", topic)
	must(t, err)
	return out
}

func TestHelpGivesEveryLimitWithItsDefault(t *testing.T) {
	var names, figures []string
	for _, line := range regexp.MustCompile(`(?m)^  (([a-z-]+)=\S+)`).FindAllStringSubmatch(helpOn(t, "limits"), -1) {
		figures, names = append(figures, line[1]), append(names, line[2])
	}
	stated, err := limits.Parse(strings.Join(figures, ","), true)
	must(t, err)
	if defaults, _ := limits.Parse("on", true); !reflect.DeepEqual(stated, defaults) {
		t.Errorf("the help gives %v, but the defaults are %v", stated, defaults)
	}
	slices.Sort(names)
	_, err = limits.Parse("unknown=1", true) // The refusal lists every limit.
	if err == nil || !strings.Contains(err.Error(), "["+strings.Join(names, " ")+"]") {
		t.Errorf("the help lists %v, but: %v", names, err)
	}
}

func TestHelpGivesEveryFieldOfAPlayersFile(t *testing.T) {
	help := helpOn(t, "models")
	for _, field := range reflect.VisibleFields(reflect.TypeFor[cast.Player]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			wantAll(t, help, "\n  "+name+" ")
		}
	}
}

func TestHelpGivesEveryFieldOfAResult(t *testing.T) {
	results := helpOn(t, "results")
	for help, args := range map[string][]string{
		results:                     {"match", "--deals", "2", "--seat", "bot:odds", "--seat", "bot:caller"},
		results + helpOn(t, "exam"): {"exam", "--hands", "4", "--seat", "bot:caller"},
	} {
		out, err := run(t, append(args, "--json", "--seed", "help")...)
		must(t, err)
		out = regexp.MustCompile(`"(chips|hands|die)":`).ReplaceAllString(out, "") // The game's own options and arguments.
		fields := regexp.MustCompile(`"(\w+)":`).FindAllStringSubmatch(out, -1)
		if len(fields) < 30 {
			t.Fatalf("%s gave only %d fields:\n%s", args[0], len(fields), out)
		}
		for _, field := range fields {
			if !regexp.MustCompile(`\b` + field[1] + `\b`).MatchString(help) {
				t.Errorf("the help does not explain %s's %q", args[0], field[1])
			}
		}
	}
}
