package web

func (s *Site) recordRoutes() map[string]handler {
	return map[string]handler{
		"GET /sessions/{id}/record.txt": s.recordText,
		"GET /sessions/{id}/table":      s.tableFragment,
		"GET /sessions/{id}/log":        s.logFragment,
	}
}
