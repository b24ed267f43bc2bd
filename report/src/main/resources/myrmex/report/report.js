// Draws each Chart that Report has put into a data-chart attribute.
"use strict";

const COLOURS = ["#0b5cad", "#d9620f", "#2a9d6f", "#8459b3", "#b3261e", "#59626f"];
const HEAT = ["#2c5aa0", "#9cc4e0", "#fdf3c4", "#f2a255", "#b3261e"];
const MARKS = ["emptyRect", "emptyCircle", "emptyDiamond", "emptyTriangle"];
const STYLES = {
  LINE: { type: "line" },
  DASHED: { type: "line", lineStyle: { type: "dashed", width: 1.5 } },
  FAINT: { type: "line", color: "#b4bac4", lineStyle: { width: 0.7 }, tooltip: { show: false } },
  REFERENCE: { type: "line", color: "#1d2430", lineStyle: { type: "dashed", width: 1.5 } },
  STEPS: { type: "line", step: "end" },
  BARS: { type: "bar", barMaxWidth: 36 },
  HEAT: { type: "heatmap", progressive: 0 },
  MEAN_BARS: { type: "bar", barMaxWidth: 36 },
};

const boxes = [...document.querySelectorAll(".chart")];
const charts = boxes.map((box) => JSON.parse(box.dataset.chart));
const temperatures = charts
  .flatMap((chart) => chart.series)
  .filter((series) => series.style === "HEAT")
  .flatMap((series) => series.points.map((point) => point[2]))
  .sort((a, b) => a - b);

function axisOf(axis, upright, crowded) {
  const option = { type: axis.type, scale: !axis.fromZero, axisLabel: { hideOverlap: true } };
  if (axis.type === "time") {
    option.axisLabel.formatter = { year: "{MMM} {yyyy}", month: "{d} {MMM}", day: "{d} {MMM}" };
  }
  if (upright) {
    return { ...option, inverse: axis.type === "category", axisLine: { onZero: false } };
  }
  if (crowded && axis.type === "category") {
    // Centred on a narrow bar, the first name would reach past the picture's edge.
    option.axisLabel.showMinLabel = false;
  }
  const edges = axis.type === "value" && !axis.fromZero ? { splitNumber: 4 } : {};
  return { ...option, ...edges, name: axis.label, nameLocation: "middle", nameGap: 28, axisLine: { onZero: false } };
}

// A point is a row's name, a start and an end.
function spansOf(series) {
  const renderItem = (_, api) => {
    const [x, y] = api.coord([api.value(1), api.value(0)]);
    const height = 0.7 * api.size([0, 1])[1];
    const width = Math.max(1, api.coord([api.value(2), 0])[0] - x);
    return { type: "rect", shape: { x, y: y - height / 2, width, height }, style: { fill: api.visual("color"), stroke: "#fff", lineWidth: 0.5 } };
  };
  return { type: "custom", name: series.name, data: series.points, encode: { y: 0, x: [1, 2] }, renderItem, progressive: 0, tooltip: { show: false } };
}

// They have the name of their series, so that they share its colour and hide with it.
function whiskersOf(series, chart) {
  const level = series.style === "MEAN_BARS";
  const { type, fromZero } = level ? chart.x : chart.y;
  // They end where their axis does.
  const foot = (mean, margin) => (type === "log" && margin >= mean ? mean : fromZero && mean >= 0 ? Math.max(0, mean - margin) : mean - margin);
  const data = series.points
    .filter((point) => (point[3] === undefined ? point[2] > 0 : point[3] > point[2]))
    .map(([at, mean, margin, high]) => (high === undefined ? [at, foot(mean, margin), mean + margin] : [at, margin, high]));
  const renderItem = (_, api) => {
    const [[x1, y1], [x2, y2]] = [1, 2].map((end) => api.coord(level ? [api.value(end), api.value(0)] : [api.value(0), api.value(end)]));
    return { type: "line", shape: { x1, y1, x2, y2 }, style: { stroke: level ? "#1d2430" : api.visual("color"), lineWidth: 1.5 } };
  };
  const encode = level ? { y: 0, x: [1, 2] } : { x: 0, y: [1, 2] };
  return { type: "custom", name: series.name, data, encode, renderItem, z: 3, clip: true, tooltip: { show: false } };
}

function seriesOf(series, chart) {
  if (series.style === "SPANS") {
    return spansOf(series);
  }
  let data = series.points;
  if (series.style === "HEAT") {
    data = data.map(([rack, server, value]) => [rack, String(server), value]);
  } else if (chart.y.type === "category") {
    data = data.map(([name, value]) => [value, name]);
  }
  if (series.style === "MEANS") {
    // Hollow marks of falling size, so that a line which lies under another still shows.
    const place = chart.series.indexOf(series);
    return { name: series.name, data, type: "line", symbol: MARKS[place % MARKS.length], symbolSize: Math.max(5, 11 - 2 * place) };
  }
  // A point between two gaps has no line, and would not show.
  const alone = (_, { dataIndex }) => [-1, 1].every((side) => (data[dataIndex + side] ?? [])[1] == null);
  const symbolSize = (value, place) => (alone(value, place) ? 6 : 0);
  return { name: series.name, data, symbol: "circle", symbolSize, showSymbol: data.some((_, dataIndex) => alone(_, { dataIndex })), ...STYLES[series.style] };
}

// Within a study a policy keeps its colour, whatever its number of schedulers.
function coloursOf(chart, policies) {
  if (chart.series.some((series) => series.style !== "MEANS" && series.style !== "REFERENCE")) {
    return COLOURS;
  }
  const names = chart.series.filter((series) => series.style === "MEANS").map((series) => series.name.replace(/-\d+/, ""));
  names.forEach((name) => policies.add(name));
  return names.map((name) => COLOURS[[...policies].indexOf(name) % COLOURS.length]);
}

// A dot would hide the dashes.
function legendEntryOf({ name, style }) {
  return STYLES[style]?.lineStyle?.type === "dashed" ? { name, itemStyle: { opacity: 0 }, lineStyle: { type: [5, 3] } } : { name };
}

function optionOf(chart, policies) {
  const heat = chart.series.some((series) => series.style === "HEAT");
  const named = chart.series.filter((series) => series.style !== "FAINT").map(legendEntryOf);
  const legend = named.length > 1;
  return {
    animation: false,
    useUTC: true,
    color: coloursOf(chart, policies),
    // The upright axis is named here, where it cannot collide with its own numbers.
    title: { text: chart.y.label, padding: [6, 0], textStyle: { fontSize: 12, fontWeight: "normal", color: "#6e7079" } },
    legend: { show: legend, data: named, bottom: 0, itemGap: named.length > 4 ? 4 : 10 },
    grid: { left: 4, right: heat ? 64 : 34, top: 34, bottom: named.length > 4 ? 70 : legend ? 52 : 26, containLabel: true },
    // Drawn as text and never as HTML, since names come from users' logs.
    tooltip: { trigger: heat ? "item" : "axis", renderMode: "richText", confine: true },
    xAxis: axisOf(chart.x, false, chart.series.some((series) => series.points.length > 20)),
    yAxis: axisOf(chart.y, true),
    visualMap: heat
      ? {
          min: Math.floor(temperatures[0]),
          max: Math.ceil(temperatures.at(-1)),
          text: [`${Math.ceil(temperatures.at(-1))} °C`, `${Math.floor(temperatures[0])} °C`],
          right: 0,
          top: "middle",
          inRange: { color: HEAT },
        }
      : [],
    series: [
      ...chart.series.map((series) => seriesOf(series, chart)),
      ...chart.series.filter((series) => series.style.startsWith("MEAN")).map((series) => whiskersOf(series, chart)),
    ],
  };
}

// A Gantt chart. Its rows differ in height, so the upright axis is a plain number, and they draw their own names.
function ganttOf(chart, box) {
  const ofStyle = (style) => chart.series.filter((series) => series.style === style);
  const [types, marks, rows] = [ofStyle("BOXES"), ofStyle("MARK"), ofStyle("ROWS")[0].points];
  const depth = rows.at(-1)?.[2] ?? 1;
  const shaded = types.some((series) => series.points[0].length > 5);
  const unit = shaded ? Math.min(24, Math.max(5, 400 / depth)) : Math.min(12, Math.max(4, 400 / depth));
  const short = (name) => (shaded ? name.replace(/ and \d+ more$/, "") : name);
  const margin = Math.min(box.clientWidth / 4, 14 + 6.5 * Math.max(4, ...rows.map(([name]) => short(name).length)));
  const named = [...(types.length <= COLOURS.length ? types.filter((series) => series.name) : []), ...marks];
  box.parentElement.classList.add("wide");
  box.style.height = `${Math.ceil(depth * unit) + 110}px`;
  // The library would take {a|b} for a style and its text.
  const plain = (text) => text.replaceAll("{", "{\u200b");
  const digits = (value) => Number(value.toPrecision(4));
  const typeOf = (series, place) => ({
    type: "custom",
    id: place,
    name: series.name,
    color: COLOURS[place % COLOURS.length],
    data: series.points.map((point) => point.slice(1)),
    encode: { x: [0, 1], y: [2, 3] },
    progressive: 0,
    renderItem: ({ dataIndex }, api) => {
      const [name, start, end, top, bottom, shade] = series.points[dataIndex];
      const [[x, y], [right, foot]] = [api.coord([start, top]), api.coord([end, bottom])];
      const shape = { x, y, width: Math.max(1, right - x), height: foot - y };
      const edge = !shaded && shape.width > 2 ? { stroke: "#fff", lineWidth: 0.6 } : {};
      const fits = !shaded && shape.height >= 12 && shape.width >= 6.5 * name.length + 6;
      const label = fits ? { textContent: { style: { text: name, fill: "#fff", fontSize: 11 } }, textConfig: { position: "inside" } } : {};
      return { type: "rect", shape, style: { fill: api.visual("color"), opacity: shaded ? 0.08 + 0.92 * shade ** 2 : 1, ...edge }, ...label };
    },
    tooltip: {
      formatter: ({ dataIndex }) => {
        const [name, start, end, top, , shade] = series.points[dataIndex];
        const row = rows.find(([, , bottom]) => top < bottom)[0];
        return plain(`${shaded ? `${row}: about ${Math.round(100 * shade)}% in use` : `${name} on ${row}`}\n${digits(start)} to ${digits(end)}`);
      },
    },
  });
  const every = Math.ceil(12 / (unit * Math.min(...rows.map(([, top, bottom]) => bottom - top))));
  const names = {
    type: "custom",
    silent: true,
    z: 1,
    data: rows.map(([, top, bottom]) => [0, top, bottom]),
    encode: { x: 0, y: [1, 2] },
    renderItem: ({ dataIndex, coordSys }, api) => {
      const [name, top, bottom] = rows[dataIndex];
      const [y, foot] = [api.coord([0, top])[1], api.coord([0, bottom])[1]];
      const text = dataIndex % every === 0 ? short(name) : "";
      const band = { x: coordSys.x, y, width: coordSys.width, height: foot - y };
      const children = [
        { type: "rect", shape: band, style: { fill: shaded || dataIndex % 2 ? "none" : "rgba(29, 36, 48, 0.05)" } },
        { type: "text", x: coordSys.x - 6, y: (y + foot) / 2, style: { text, align: "right", verticalAlign: "middle", fontSize: 11, fill: "#6e7079", width: margin - 8, overflow: "truncate" } },
      ];
      return { type: "group", children };
    },
  };
  const markOf = ({ name, points: [[, time]] }, place) => ({
    type: "line",
    name,
    z: 5,
    silent: true,
    symbol: "none",
    color: place ? "#b3261e" : "#1d2430",
    lineStyle: { type: place ? "solid" : "dashed", width: 1.5 },
    data: [0, depth].map((y) => [time, y]),
  });
  return {
    animation: false,
    title: { text: chart.y.label, padding: [6, 0], textStyle: { fontSize: 12, fontWeight: "normal", color: "#6e7079" } },
    legend: { type: "scroll", bottom: 0, formatter: plain, data: named.map(({ name, style }) => (style === "MARK" ? { name, itemStyle: { opacity: 0 } } : { name })) },
    grid: { left: margin, right: 24, top: 34, bottom: 76 },
    tooltip: { trigger: "item", renderMode: "richText", confine: true },
    xAxis: axisOf(chart.x, false, false),
    yAxis: { type: "value", min: 0, max: depth, inverse: true, show: false },
    series: [...types.map(typeOf), names, ...marks.map(markOf)],
  };
}

const policiesBySection = new Map([...document.querySelectorAll("section")].map((section) => [section, new Set()]));
boxes.forEach((box, index) => {
  const chart = charts[index];
  const gantt = chart.series.some((series) => series.style === "ROWS");
  const option = gantt ? ganttOf(chart, box) : optionOf(chart, policiesBySection.get(box.closest("section")));
  const picture = echarts.init(box, null, { renderer: "svg" });
  picture.setOption(option);
  new ResizeObserver(() => picture.resize()).observe(box);
});
