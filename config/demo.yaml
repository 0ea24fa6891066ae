# What `demo` changes in config.yaml. Its sweeps are always solved, never taken ready-made.
spheroid:
  datasets:
    spheroid:
      - re_s: [1, 5, 20, 50]
        gap: [0.2, 0.5, 1.5]
        alpha_h: [0]
        alpha_v: [0, 45, 90, 135]
      - re_s: [1, 5, 20, 50]
        gap: [0.2, 1.5]
        alpha_h: [45, 90]
        alpha_v: [0]
  model:
    cd: {steps: 600}
    cl: {steps: 600}
    cm: {steps: 600}

viscoelastic:
  datasets:
    oldroyd_b:
      - re: [0.1, 10]
        zeta: [0.2, 0.8]
        wi: [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4]
    giesekus:
      - re: [0.1, 10]
        zeta: [0.2, 0.8]
        alpha: [0.2]
        wi: [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4]
