settings:
  draws: 1000
  effect: 0.4
  # Unless it says otherwise, a scenario has 52 raters, 70 items, one axis of taste, three attributes.
  scenarios:
    no-taste: {label: No axis of taste, axes: []}
    one-axis: {label: One axis}
    many-fits:
      {label: "Two axes; several sizes and seeds tried", axes: [0.45, 0.3], factors: [2, 3, 5], seeds: 5}
    themes: {label: 35 themes, themes: 35}
    few-themes: {label: 10 themes, themes: 10}
    item-mean: {label: "Tied to the item mean; fit without biases", tie: 0.7, biases: false}
    stretch: {label: "Tied to the item mean; raters stretch the scale", tie: 0.7, stretch: 0.5}
    themes-and-mean:
      label: Themes and item mean together
      users: 60
      items: 90
      density: 0.85
      themes: 30
      tie: 0.7
      stretch: 0.5
    sparse:
      label: "Sparse ratings, tied to the item mean"
      users: 400
      items: 300
      density: 0.15
      long_tail: true
      tie: 0.7
      stretch: 0.5
      rare_tags: 1
    popularity:
      label: "Implicit feedback, tied to popularity"
      users: 400
      items: 300
      density: 0.2
      implicit: true
      axes: [0.7]
      tie: 0.7
      stretch: 0.3
      rare_tags: 1
    blocks: {label: Two unconnected blocks, blocks: 2}
quick:
  draws: 10
