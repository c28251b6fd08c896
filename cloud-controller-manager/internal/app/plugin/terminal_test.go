package plugin

import "testing"

func TestMessagesFitTheScreen(t *testing.T) {
	const text = "Not ready:\n\tThe name is taken. Rename it. Or adopt it. Seen \x1b[31m."
	for width, want := range map[screen]string{
		0:  "Not ready:\n>  The name is taken. Rename it. Or adopt it. Seen \\x1b[31m.",
		40: "Not ready:\n>  The name is taken.\n>    1. Rename it.\n>    2. Or adopt it.\n>  Seen \\x1b[31m.",
	} {
		if got := width.message(text, ">"); got != want {
			t.Errorf("at width %d: got\n%s\nwant\n%s", width, got, want)
		}
	}
	if got := line("one\n\ttwo\r\nthree"); got != "one two three" {
		t.Errorf("a message of several lines is put on one as %q", got)
	}
}
