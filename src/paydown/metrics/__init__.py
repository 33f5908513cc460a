"""The 20 class metrics of the prioritization paper's Table 2."""
