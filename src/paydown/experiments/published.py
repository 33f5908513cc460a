"""The figures that the two papers print."""

# Prioritization paper, Tables 3 and 4, by smell: its own approach, then the baseline.
CONFUSION = {
    "blob": (((54, 10, 6), (6, 171, 18), (1, 10, 65)), ((16, 40, 14), (12, 174, 9), (8, 23, 45))),
    "complex-class": (((46, 17, 27), (14, 176, 0), (6, 1, 62)), ((45, 43, 2), (21, 161, 8), (7, 48, 14))),
    "spaghetti-code": (((57, 11, 2), (5, 151, 6), (0, 7, 74)), ((37, 19, 21), (0, 172, 0), (13, 0, 79))),
    "shotgun-surgery": (((46, 37, 13), (8, 134, 10), (5, 16, 60)), ((11, 83, 6), (18, 122, 12), (6, 79, 4))),
}
PERFORMANCE = {  # precision, recall, F, MCC, AUC
    "blob": ((0.86, 0.85, 0.85, 0.75, 0.89), (0.66, 0.69, 0.66, 0.44, 0.78)),
    "complex-class": ((0.79, 0.81, 0.80, 0.71, 0.89), (0.62, 0.63, 0.63, 0.33, 0.76)),
    "spaghetti-code": ((0.90, 0.88, 0.89, 0.83, 0.92), (0.83, 0.85, 0.84, 0.77, 0.89)),
    "shotgun-surgery": ((0.74, 0.71, 0.72, 0.61, 0.78), (0.33, 0.40, 0.35, 0.32, 0.61)),
}
GAIN = {  # Table 5
    "blob": {
        "RFC": 0.65,
        "LCOM5": 0.57,
        "NF": 0.56,
        "DSC": 0.55,
        "CBO": 0.45,
        "WMC": 0.42,
        "C3": 0.35,
        "LOC": 0.34,
    },
    "complex-class": {
        "CBO": 0.59,
        "WMC": 0.54,
        "LCOM5": 0.54,
        "READ": 0.54,
        "NC": 0.50,
        "DSC": 0.49,
        "EXP": 0.27,
        "RFC": 0.25,
    },
    "spaghetti-code": {"READ": 0.65, "NF": 0.57, "C3": 0.38},
    "shotgun-surgery": {"NC": 0.32, "LCOM5": 0.31, "AVG_CS": 0.24, "PERS": 0.17},
}

# Index paper, Table 5: NDCG at 1, 10, 25, 50 and the whole test fold.
NDCG = {
    "mse": (0.91, 0.87, 0.89, 0.93, 0.96),
    "multiclass": (0.77, 0.86, 0.87, 0.91, 0.95),
    "multiclassova": (0.94, 0.88, 0.87, 0.92, 0.96),
    "rank_xendcg": (0.99, 0.90, 0.90, 0.92, 0.97),
    "lambdarank": (0.99, 0.82, 0.87, 0.90, 0.95),
}
SHAP_SUMMARY = (
    "size first, PageRank second, then the number of edges; the deviations of depth and distance matter more "
    "than their means"
)
