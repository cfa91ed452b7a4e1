package web

import "html/template"

// Look returns the pages' common stylesheet and their icon, for a page that is kept as a file.
func Look() (template.CSS, template.URL, error) {
	style, err := bundle(assetFiles(), "site.css")
	return template.CSS(style), iconURL(), err
}
