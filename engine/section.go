package engine

// Section gives a part of Info.Rules a heading on the pages. The rules stay plain
// text, since prompts and the settings of matches hold them word for word.
type Section struct {
	Heading string

	// Opening is the first words of the paragraph that begins the section.
	Opening string

	// Table, if it is set, stands under the heading. Its first row names the columns.
	Table [][]string
}
