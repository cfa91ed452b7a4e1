package match

import (
	"embed"
	"html/template"
	"io"
	"slices"

	"github.com/parlor/parlor/functions/web"
)

//go:embed report
var reportSources embed.FS

var reportPage = template.Must(template.New("report.html").Funcs(template.FuncMap{
	"dollars": dollars, "percent": percent, "cells": habitCells, "count": count, "capitalized": capitalized,
}).ParseFS(reportSources, "report/*"))

// report is what report.html shows.
type report struct {
	*Result
	Figures, Leads figures
	SiteStyle      template.CSS
	Icon           template.URL

	Title, Deal, Heading, Measured, Extent string
	Remarks                                []string

	// IsServed is true under `parlor view`. A file on disk can link to no replay.
	IsServed bool

	Standings   []reportRow
	MeanTicks   []tick
	Running     *runningPlot
	DealList    dealList
	Habits      habitTable
	Teams       []teamRow
	Models      []playerStanding
	LargestPart float64
}

// reportRow is one player, best first.
type reportRow struct {
	playerStanding
	Place int
	Bar   intervalBar

	// AheadOf has the places of those whom it clearly leads, and Leads its pairs with all below it.
	AheadOf string
	Leads   []pairLead
}

// IsCrowd reports whether there are too many players to show each one's details unasked.
func (r *report) IsCrowd() bool { return len(r.Players) > mostNamed }

// writeReport writes the file that a folder keeps.
func writeReport(w io.Writer, r *Result) error { return r.writePage(w, 1, false) }

func (r *Result) writePage(w io.Writer, dealPage int, isServed bool) (err error) {
	f, k := r.figures(), r.kind()
	page := &report{
		Result: r, Figures: f, Leads: f.forLeads(), IsServed: isServed,
		Title: capitalized(k.withArticle) + " " + k.preposition + " " + r.gameTitle, Deal: k.deal,
		Heading: f.Title() + " " + f.Per, Measured: r.measured(), Extent: r.extent(), Remarks: r.remarks(),
		Running: r.runningPlot(), DealList: r.dealList(dealPage),
		Habits: r.habits().withBetting(), Teams: r.teamRows(), Models: r.models(), LargestPart: r.largestPart(),
	}
	if r.bounds == nil && k == aMatch {
		page.Heading = f.Title() + " won " + f.Per
	}
	means := r.meansAxis()
	page.MeanTicks = means.ticks(f.finest(), fewTicks)
	for i, p := range r.ranked() {
		page.Standings = append(page.Standings, reportRow{
			playerStanding: p, Place: i + 1, Bar: means.barOf(p), AheadOf: r.placesBehind(p),
			Leads: slices.DeleteFunc(slices.Clone(r.Pairs), func(pair pairLead) bool { return pair.Ahead != p.Name }),
		})
	}
	if page.SiteStyle, page.Icon, err = web.Look(); err != nil {
		return err
	}
	return reportPage.Execute(w, page)
}
