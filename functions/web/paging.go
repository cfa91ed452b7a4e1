package web

import "net/url"

// paging links one page of a list to the first and the next. An address is empty if there is no such other page.
type paging struct {
	Subject       string // What is listed, for a screen reader.
	Newest, Older string
}

// pagingOf takes the address of the first page, the cursor of this one and that of the next.
func pagingOf(subject string, first url.URL, cursor, next string) paging {
	links := paging{Subject: subject}
	if cursor != "" {
		links.Newest = first.String()
	}
	if next != "" {
		params := first.Query()
		params.Set("cursor", next)
		first.RawQuery = params.Encode()
		links.Older = first.String()
	}
	return links
}
