"""The plots. The only place that imports pyqtgraph."""
