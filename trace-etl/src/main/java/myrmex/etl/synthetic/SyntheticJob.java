package myrmex.etl.synthetic;

/** What the tasks of one job have in common. */
record SyntheticJob(
    long id,
    String user,
    String name,
    int schedulingClass,
    int priority,
    double cpuRequest,
    double memoryRequest,
    double diskRequest,
    Curve curve,
    long curveSeed) {}
