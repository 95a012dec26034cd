<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
 <!-- Model-translated; no native speaker has reviewed it. -->
 <context>
  <name>DCAM</name>
  <message>
   <source>1 Label</source>
   <translation>1 标注</translation>
  </message>
  <message>
   <source>2 Train</source>
   <translation>2 训练</translation>
  </message>
  <message>
   <source>3 Map</source>
   <translation>3 制图</translation>
  </message>
  <message>
   <source>4 Assess</source>
   <translation>4 评估</translation>
  </message>
  <message>
   <source>A .dcam file, or an ONNX segmentation model made for Deepness.</source>
   <translation>.dcam 文件，或为 Deepness 制作的 ONNX 分割模型。</translation>
  </message>
  <message>
   <source>A GeoPackage with a layer for each class that has none above, but for “other”.</source>
   <translation>一个 GeoPackage，上面未列出的每个类别（“other”除外）各占一个图层。</translation>
  </message>
  <message>
   <source>A border that has moved by no more than this is no change.</source>
   <translation>位移不超过此值的边界不算变化。</translation>
  </message>
  <message>
   <source>A box around each problem.</source>
   <translation>每个问题周围的方框。</translation>
  </message>
  <message>
   <source>A bundle needs the action “install”.</source>
   <translation>离线包需要使用“install”操作。</translation>
  </message>
  <message>
   <source>A cap on the whole run, which training fills. By default the length suits the labels and the device.</source>
   <translation>整个运行的时间上限，训练会用满该时间。默认根据标注和设备确定时长。</translation>
  </message>
  <message>
   <source>A file could not be read or written: {cause}</source>
   <translation>无法读取或写入文件：{cause}</translation>
  </message>
  <message>
   <source>A folder of pairs takes no further images, bands, mask or labels.</source>
   <translation>成对文件夹不接受更多影像、波段、掩膜或标注。</translation>
  </message>
  <message>
   <source>A model, report or table cannot replace {path}. Choose another name.</source>
   <translation>模型、报告或表格不能替换 {path}。请选择其他名称。</translation>
  </message>
  <message>
   <source>A network of lines that meet at junctions, with widths.</source>
   <translation>在交叉口相连的线网，带有宽度。</translation>
  </message>
  <message>
   <source>A new GeoPackage. An existing file is never replaced.</source>
   <translation>新的 GeoPackage。绝不会替换已有文件。</translation>
  </message>
  <message>
   <source>A raster of class codes, such as “Segment an image” writes.</source>
   <translation>类别代码栅格，例如“分割影像”的输出。</translation>
  </message>
  <message>
   <source>A raster that marks pixels as no-data, such as clouds. It may be the image itself, if one of its bands is a mask.</source>
   <translation>将云等像元标记为无数据的栅格。如果影像的某个波段是掩膜，也可以是影像本身。</translation>
  </message>
  <message>
   <source>A row for each zone and class.</source>
   <translation>每个分区的每个类别占一行。</translation>
  </message>
  <message>
   <source>A table with the columns value, class and optionally color. A value is a number, a text or #RRGGBB. The class “unlabelled” is ignored.</source>
   <translation>包含 value、class 列及可选 color 列的表格。值可以是数字、文本或 #RRGGBB。“unlabelled”类别将被忽略。</translation>
  </message>
  <message>
   <source>A worker sees another model or image at the same path. They must be shared.</source>
   <translation>某个工作节点在同一路径下看到的是另一个模型或影像。它们必须共享。</translation>
  </message>
  <message>
   <source>Accuracy</source>
   <translation>精度</translation>
  </message>
  <message>
   <source>Accuracy statement</source>
   <translation>精度报告</translation>
  </message>
  <message>
   <source>Action</source>
   <translation>操作</translation>
  </message>
  <message>
   <source>Add a class</source>
   <translation>添加类别</translation>
  </message>
  <message>
   <source>Add a class first.</source>
   <translation>请先添加一个类别。</translation>
  </message>
  <message>
   <source>Add a class: type its name, then Enter</source>
   <translation>添加类别：输入名称后按回车</translation>
  </message>
  <message>
   <source>Add an image to the project first.</source>
   <translation>请先向工程添加一幅影像。</translation>
  </message>
  <message>
   <source>After (columns)</source>
   <translation>之后（列）</translation>
  </message>
  <message>
   <source>Agreement with your labels</source>
   <translation>与您的标注的一致性</translation>
  </message>
  <message>
   <source>All {count} reference pixels lie on the model's training labels, so they cannot score it. Use other reference data, such as “Draw sample points” gives.</source>
   <translation>全部 {count} 个参考像元都位于模型的训练标注上，无法用于评分。请使用其他参考数据，例如“抽取样本点”的结果。</translation>
  </message>
  <message>
   <source>An address such as tls://host:8786. Its workers must see the image and the model at the same paths.</source>
   <translation>形如 tls://host:8786 的地址。其工作节点必须能以相同路径访问影像和模型。</translation>
  </message>
  <message>
   <source>An estimate from {count} labelled pixels, which can be fifteen points out. It knows nothing of ground that fits none of your classes.</source>
   <translation>根据 {count} 个已标注像元得出的估计，可能相差十五个百分点。它无法反映不属于任何类别的地面。</translation>
  </message>
  <message>
   <source>Another image, or other labels.</source>
   <translation>更换影像或标注。</translation>
  </message>
  <message>
   <source>Another run is already writing {path}.</source>
   <translation>另一个任务正在写入 {path}。</translation>
  </message>
  <message>
   <source>Another seed gives another random choice.</source>
   <translation>不同的种子会得到不同的随机结果。</translation>
  </message>
  <message>
   <source>Architecture</source>
   <translation>网络结构</translation>
  </message>
  <message>
   <source>Area</source>
   <translation>区域</translation>
  </message>
  <message>
   <source>Area ({unit})</source>
   <translation>面积（{unit}）</translation>
  </message>
  <message>
   <source>Areas by class</source>
   <translation>各类别面积</translation>
  </message>
  <message>
   <source>Areas in {unit}, with 95% intervals</source>
   <translation>面积（{unit}）及 95% 置信区间</translation>
  </message>
  <message>
   <source>Assess accuracy</source>
   <translation>评估精度</translation>
  </message>
  <message>
   <source>Average over mirror images</source>
   <translation>对镜像影像取平均</translation>
  </message>
  <message>
   <source>Back to painting</source>
   <translation>返回绘制</translation>
  </message>
  <message>
   <source>Backspace</source>
   <translation>退格键</translation>
  </message>
  <message>
   <source>Band files or a height model of the same ground.</source>
   <translation>同一区域的波段文件或高程模型。</translation>
  </message>
  <message>
   <source>Band numbers such as 1,2,3, which count on through the further bands. By default, those of the model, or all but alpha.</source>
   <translation>波段号，如 1,2,3，附加波段接续编号。默认使用模型的波段，或除 Alpha 外的全部波段。</translation>
  </message>
  <message>
   <source>Band {band} has no value anywhere, and is left out.</source>
   <translation>波段 {band} 没有任何值，已略去。</translation>
  </message>
  <message>
   <source>Band {band} of {path} holds values around {found}, but the model was trained on values around {expected}. Check the order of the bands, and their units.</source>
   <translation>{path} 的波段 {band} 的值约为 {found}，但模型训练时的值约为 {expected}。请检查波段的顺序和单位。</translation>
  </message>
  <message>
   <source>Bands</source>
   <translation>波段</translation>
  </message>
  <message>
   <source>Bare numbers ({numbers}) cannot be matched with class names ({names}). Give a legend that names the numbers.</source>
   <translation>无名称的数字（{numbers}）无法与类别名称（{names}）匹配。请提供为这些数字命名的图例。</translation>
  </message>
  <message>
   <source>Before (rows)</source>
   <translation>之前（行）</translation>
  </message>
  <message>
   <source>Brush</source>
   <translation>画笔</translation>
  </message>
  <message>
   <source>Brush size</source>
   <translation>画笔大小</translation>
  </message>
  <message>
   <source>Building labels</source>
   <translation>建筑物标注</translation>
  </message>
  <message>
   <source>Building outlines</source>
   <translation>建筑物轮廓</translation>
  </message>
  <message>
   <source>Buildings</source>
   <translation>建筑物</translation>
  </message>
  <message>
   <source>Buildings with straight walls and square corners.</source>
   <translation>墙面平直、转角为直角的建筑物。</translation>
  </message>
  <message>
   <source>Bundle for other machines</source>
   <translation>供其他计算机使用的离线包</translation>
  </message>
  <message>
   <source>By default one called “name”, or else the zones are numbered.</source>
   <translation>默认使用名为“name”的字段，否则为分区编号。</translation>
  </message>
  <message>
   <source>By default, the same as for the labels.</source>
   <translation>默认与标注的字段相同。</translation>
  </message>
  <message>
   <source>By their georeference, these label files do not lie on their images: {names}.</source>
   <translation>按其地理参考，这些标注文件不在对应的影像上：{names}。</translation>
  </message>
  <message>
   <source>Cancel</source>
   <translation>取消</translation>
  </message>
  <message>
   <source>Canceled.</source>
   <translation>已取消。</translation>
  </message>
  <message>
   <source>Cannot add a layer to the GeoPackage {path}, which is left as it was. Is another program writing it, or is the disk full? {cause}</source>
   <translation>无法向 GeoPackage {path} 添加图层，该文件保持原样。是否有其他程序正在写入，或磁盘已满？{cause}</translation>
  </message>
  <message>
   <source>Cannot read the layer given as {name}.</source>
   <translation>无法读取作为 {name} 提供的图层。</translation>
  </message>
  <message>
   <source>Cannot read {path}: it is missing, damaged or not a raster.</source>
   <translation>无法读取 {path}：文件不存在、已损坏或不是栅格。</translation>
  </message>
  <message>
   <source>Cannot read {path}: {cause}</source>
   <translation>无法读取 {path}：{cause}</translation>
  </message>
  <message>
   <source>Cannot start {python}: {cause}. Run dcam:setup.</source>
   <translation>无法启动 {python}：{cause}。请运行 dcam:setup。</translation>
  </message>
  <message>
   <source>Cannot write {path}: its name must end in one of {suffixes}.</source>
   <translation>无法写入 {path}：文件名必须以 {suffixes} 之一结尾。</translation>
  </message>
  <message>
   <source>Cannot write {path}: {cause}</source>
   <translation>无法写入 {path}：{cause}</translation>
  </message>
  <message>
   <source>Cannot write {path}; is the disk full? {cause}</source>
   <translation>无法写入 {path}；磁盘是否已满？{cause}</translation>
  </message>
  <message>
   <source>Change</source>
   <translation>变化</translation>
  </message>
  <message>
   <source>Changed ground</source>
   <translation>变化区域</translation>
  </message>
  <message>
   <source>Change…</source>
   <translation>更换…</translation>
  </message>
  <message>
   <source>Check labels</source>
   <translation>检查标注</translation>
  </message>
  <message>
   <source>Check the engine, or install a new one.</source>
   <translation>检查引擎，或安装新引擎。</translation>
  </message>
  <message>
   <source>Check the map</source>
   <translation>检验地图</translation>
  </message>
  <message>
   <source>Checking the engine</source>
   <translation>正在检查引擎</translation>
  </message>
  <message>
   <source>Choosing the packages</source>
   <translation>正在选择软件包</translation>
  </message>
  <message>
   <source>Class</source>
   <translation>类别</translation>
  </message>
  <message>
   <source>Class codes run from 0 to {limit}, but the labels hold {values}. Give these a class, or the class “unlabelled”, in a legend.</source>
   <translation>类别代码范围为 0 到 {limit}，但标注中含有 {values}。请在图例中为其指定类别或“unlabelled”。</translation>
  </message>
  <message>
   <source>Class field</source>
   <translation>类别字段</translation>
  </message>
  <message>
   <source>Class field of the validation labels</source>
   <translation>验证标注的类别字段</translation>
  </message>
  <message>
   <source>Class numbers or colours, on any grid, in place of the label layer.</source>
   <translation>任意格网上的类别编号或颜色，用于代替标注图层。</translation>
  </message>
  <message>
   <source>Classes</source>
   <translation>类别</translation>
  </message>
  <message>
   <source>Classes to map one object at a time</source>
   <translation>逐个对象制图的类别</translation>
  </message>
  <message>
   <source>Classes: {classes}.</source>
   <translation>类别：{classes}。</translation>
  </message>
  <message>
   <source>Click</source>
   <translation>点选</translation>
  </message>
  <message>
   <source>Click an object to select it. Shift-click adds, and right-click takes away.</source>
   <translation>点击对象即可选中。Shift+点击可扩大，右键可去除。</translation>
  </message>
  <message>
   <source>Click the corners, and end with the right button.</source>
   <translation>依次点击各顶点，按右键结束。</translation>
  </message>
  <message>
   <source>Code</source>
   <translation>代码</translation>
  </message>
  <message>
   <source>Compares two maps of one ground, whose classes are matched by name. Give the confidence of both: where they differ but are unsure, the ground is shown as uncertain and not as change.</source>
   <translation>比较同一区域的两幅地图，类别按名称对应。请提供两者的置信度：两图不同但把握不足之处将显示为不确定，而非变化。</translation>
  </message>
  <message>
   <source>Comparing the maps</source>
   <translation>正在比较地图</translation>
  </message>
  <message>
   <source>Completely labelled area</source>
   <translation>完整标注区域</translation>
  </message>
  <message>
   <source>Confidence</source>
   <translation>置信度</translation>
  </message>
  <message>
   <source>Confidence of the earlier map</source>
   <translation>前期地图的置信度</translation>
  </message>
  <message>
   <source>Confidence of the later map</source>
   <translation>后期地图的置信度</translation>
  </message>
  <message>
   <source>Confusion matrix</source>
   <translation>混淆矩阵</translation>
  </message>
  <message>
   <source>Continue from this model, with its architecture and class codes. New classes are added.</source>
   <translation>从该模型继续训练，沿用其网络结构和类别代码，并添加新类别。</translation>
  </message>
  <message>
   <source>Copy of {layer}</source>
   <translation>{layer} 的副本</translation>
  </message>
  <message>
   <source>Copying {layer} for the engine</source>
   <translation>正在为引擎复制 {layer}</translation>
  </message>
  <message>
   <source>Corrections</source>
   <translation>修正</translation>
  </message>
  <message>
   <source>Could not download the pretrained encoder ({cause}). Offline, either copy https://huggingface.co/{name}/resolve/main/model.safetensors here and give it as ENCODER_WEIGHTS, or start from a BASE_MODEL.</source>
   <translation>无法下载预训练编码器（{cause}）。离线时，可将 https://huggingface.co/{name}/resolve/main/model.safetensors 复制到本机并作为 ENCODER_WEIGHTS 提供，或从 BASE_MODEL 开始。</translation>
  </message>
  <message>
   <source>Could not download {url}: {cause}. Offline, see docs/install.md.</source>
   <translation>无法下载 {url}：{cause}。离线安装请参阅 docs/install.md。</translation>
  </message>
  <message>
   <source>Could not replace {path} ({cause}). The result is kept in {kept}.</source>
   <translation>无法替换 {path}（{cause}）。结果保存在 {kept}。</translation>
  </message>
  <message>
   <source>Create a label layer</source>
   <translation>创建标注图层</translation>
  </message>
  <message>
   <source>Creates an empty polygon layer with your classes, styled and ready to draw in. Save it to a file: a temporary layer is lost when QGIS closes.</source>
   <translation>创建一个包含您的类别的空多边形图层，已设置样式，可直接绘制。请保存为文件：临时图层会在 QGIS 关闭时丢失。</translation>
  </message>
  <message>
   <source>Curves</source>
   <translation>曲线</translation>
  </message>
  <message>
   <source>DCAM land-cover segmentation</source>
   <translation>DCAM 土地覆盖分割</translation>
  </message>
  <message>
   <source>DCAM met an unexpected error, which is a fault of its own: {cause}
Please report it with this text:
{details}</source>
   <translation>DCAM 遇到意外错误，这是它自身的缺陷：{cause}
请附上以下文本报告：
{details}</translation>
  </message>
  <message>
   <source>DCAM needs to install its engine: about 3 GB, in a few minutes. You can paint meanwhile.</source>
   <translation>DCAM 需要安装引擎：约 3 GB，需几分钟。安装期间可以继续绘制。</translation>
  </message>
  <message>
   <source>DCAM trains and segments in a Python environment of its own. “check” says whether it works, in a report that is safe to share. “install” builds it from conda-forge, which takes a few minutes and about 3 GB, or 8 GB with CUDA. QGIS's own packages are never changed.</source>
   <translation>DCAM 在独立的 Python 环境中训练和分割。“check”检查其是否可用，生成的报告可放心分享。“install”从 conda-forge 构建该环境，需要几分钟和约 3 GB 空间（含 CUDA 时为 8 GB）。QGIS 自身的软件包不会被改动。</translation>
  </message>
  <message>
   <source>DCAM_PYTHON or the provider's setting names {path}, which does not exist. Correct it, or clear it and run dcam:setup.</source>
   <translation>DCAM_PYTHON 或提供程序设置指向的 {path} 不存在。请更正，或清除后运行 dcam:setup。</translation>
  </message>
  <message>
   <source>Dask scheduler</source>
   <translation>Dask 调度器</translation>
  </message>
  <message>
   <source>Delete</source>
   <translation>删除</translation>
  </message>
  <message>
   <source>Delete a class</source>
   <translation>删除类别</translation>
  </message>
  <message>
   <source>Device</source>
   <translation>设备</translation>
  </message>
  <message>
   <source>Downloading the pretrained weights</source>
   <translation>正在下载预训练权重</translation>
  </message>
  <message>
   <source>Downloading the pretrained weights {name}.</source>
   <translation>正在下载预训练权重 {name}。</translation>
  </message>
  <message>
   <source>Downloading {size} MB of packages</source>
   <translation>正在下载 {size} MB 软件包</translation>
  </message>
  <message>
   <source>Drag over ground of the chosen class.</source>
   <translation>在所选类别的区域上拖动。</translation>
  </message>
  <message>
   <source>Drag over labels to remove them.</source>
   <translation>在标注上拖动以将其擦除。</translation>
  </message>
  <message>
   <source>Draw sample points</source>
   <translation>抽取样本点</translation>
  </message>
  <message>
   <source>Drawing random points</source>
   <translation>正在抽取随机点</translation>
  </message>
  <message>
   <source>Draws a stratified random sample of the map, away from the training labels. Choose the true class of every point in its form, without moving or deleting any, then give the layer to “Assess accuracy”.</source>
   <translation>避开训练标注，对地图进行分层随机抽样。请在表单中为每个点选择真实类别，不要移动或删除任何点，然后将图层交给“评估精度”。</translation>
  </message>
  <message>
   <source>Draws random places, well spread over the map and more often where the model is unsure. Label them, then train again with all the labels.</source>
   <translation>随机抽取均匀分布在地图上的地点，模型不确定之处更易被抽中。请标注这些地点，然后用全部标注重新训练。</translation>
  </message>
  <message>
   <source>Each click labels a few pixels.</source>
   <translation>每次点击标注几个像素。</translation>
  </message>
  <message>
   <source>Each kind of change, no change, and uncertain.</source>
   <translation>各类变化、未变化和不确定。</translation>
  </message>
  <message>
   <source>Each row of CLASS_MAP needs a value and a class.</source>
   <translation>CLASS_MAP 的每一行都需要值和类别。</translation>
  </message>
  <message>
   <source>Each shape was predicted from the others, by the classifier that labelled the undrawn ground. Chosen shapes are easier than the rest, but the tables show which classes get confused.</source>
   <translation>每个图形都由标注未绘制地面的分类器根据其他图形预测。选取的图形比其余地面更容易，但表格可显示哪些类别易混淆。</translation>
  </message>
  <message>
   <source>Earlier map</source>
   <translation>前期地图</translation>
  </message>
  <message>
   <source>Engine</source>
   <translation>引擎</translation>
  </message>
  <message>
   <source>Erase</source>
   <translation>擦除</translation>
  </message>
  <message>
   <source>Eraser</source>
   <translation>橡皮</translation>
  </message>
  <message>
   <source>Errors</source>
   <translation>误差</translation>
  </message>
  <message>
   <source>Estimated</source>
   <translation>估计值</translation>
  </message>
  <message>
   <source>Every feature of this layer is of this one class.</source>
   <translation>该图层的所有要素都属于此类别。</translation>
  </message>
  <message>
   <source>Every pixel gets one of your classes, so paint some “other” ground too.</source>
   <translation>每个像素都会归入您的某个类别，因此也请绘制一些“other”区域。</translation>
  </message>
  <message>
   <source>Expect about {share} of a map of this imagery to be right.</source>
   <translation>预计此影像的地图约有 {share} 是正确的。</translation>
  </message>
  <message>
   <source>Export a model to ONNX</source>
   <translation>将模型导出为 ONNX</translation>
  </message>
  <message>
   <source>Extent</source>
   <translation>范围</translation>
  </message>
  <message>
   <source>Extent of a web layer</source>
   <translation>网络图层的范围</translation>
  </message>
  <message>
   <source>F1 of whole objects</source>
   <translation>完整对象的 F1</translation>
  </message>
  <message>
   <source>Field that names the zones</source>
   <translation>分区名称字段</translation>
  </message>
  <message>
   <source>Find change</source>
   <translation>变化检测</translation>
  </message>
  <message>
   <source>Find places to label next</source>
   <translation>查找下一步应标注的位置</translation>
  </message>
  <message>
   <source>Folder of more bands</source>
   <translation>更多波段的文件夹</translation>
  </message>
  <message>
   <source>For a machine with no network. It holds programs, so take only one that you trust.</source>
   <translation>用于没有网络的计算机。其中包含程序，请只使用可信的离线包。</translation>
  </message>
  <message>
   <source>For each image, a raster of the same name whose bands follow its own: another date, to learn change, or heights.</source>
   <translation>每幅影像对应一个同名栅格，其波段接在影像之后：可以是另一日期（用于学习变化）或高程。</translation>
  </message>
  <message>
   <source>For use offline: the encoder's model.safetensors, in place of the download.</source>
   <translation>供离线使用：编码器的 model.safetensors，用于代替下载。</translation>
  </message>
  <message>
   <source>Found {count} pairs of an image and its labels.</source>
   <translation>找到 {count} 对影像及其标注。</translation>
  </message>
  <message>
   <source>From and to, in hectares</source>
   <translation>转移矩阵（公顷）</translation>
  </message>
  <message>
   <source>Further imagery of the same kind under the same labels.</source>
   <translation>同一批标注下的其他同类影像。</translation>
  </message>
  <message>
   <source>Further sheets of the same mosaic, which give one map. They may overlap, or differ in CRS or resolution.</source>
   <translation>同一镶嵌图的其他图幅，合成一幅地图。图幅可以重叠，坐标系或分辨率也可以不同。</translation>
  </message>
  <message>
   <source>GDAL's Python bindings are missing. In QGIS, run DCAM's “Set up the engine” (dcam:setup). Elsewhere, run `conda install -c conda-forge gdal`, or install GDAL and run `pip install gdal==$(gdal-config --version)`.</source>
   <translation>缺少 GDAL 的 Python 绑定。在 QGIS 中请运行 DCAM 的“设置引擎”（dcam:setup）。在其他环境中请运行 `conda install -c conda-forge gdal`，或安装 GDAL 后运行 `pip install gdal==$(gdal-config --version)`。</translation>
  </message>
  <message>
   <source>Give LABELS or LABEL_RASTER, not both.</source>
   <translation>LABELS 和 LABEL_RASTER 只能提供其一。</translation>
  </message>
  <message>
   <source>Give LEGEND or LEGEND_FILE, not both.</source>
   <translation>LEGEND 和 LEGEND_FILE 只能提供其一。</translation>
  </message>
  <message>
   <source>Gives label values a class, such as Hydro to water. Other values stay as they are.</source>
   <translation>为标注值指定类别，例如将 Hydro 指定为 water。其他值保持不变。</translation>
  </message>
  <message>
   <source>Gives the true area and the share of each class in each zone, such as a district or a parcel. Pixels that a border cuts are divided exactly.</source>
   <translation>给出每个分区（如行政区或地块）中各类别的真实面积和比例。被边界切开的像素会被精确分割。</translation>
  </message>
  <message>
   <source>Gives this class's shapes to another class.</source>
   <translation>将此类别的图形归入另一类别。</translation>
  </message>
  <message>
   <source>Go on with the earlier ones</source>
   <translation>继续使用先前的标注</translation>
  </message>
  <message>
   <source>Goes to ground about which the preview is unsure.</source>
   <translation>前往预览不确定的区域。</translation>
  </message>
  <message>
   <source>Going on with the model of an earlier run.</source>
   <translation>将继续使用先前运行得到的模型。</translation>
  </message>
  <message>
   <source>Going on without DINOv2, so the map will be poorer. Offline, copy https://huggingface.co/{name}/resolve/main/model.safetensors beside the ENCODER_WEIGHTS file, as {file}.</source>
   <translation>将在没有 DINOv2 的情况下继续，地图质量会较差。离线时，请将 https://huggingface.co/{name}/resolve/main/model.safetensors 复制到 ENCODER_WEIGHTS 文件旁，并命名为 {file}。</translation>
  </message>
  <message>
   <source>Ground resolution (m)</source>
   <translation>地面分辨率（米）</translation>
  </message>
  <message>
   <source>Ground without a label (auto ignores it)</source>
   <translation>没有标注的区域（auto 表示忽略）</translation>
  </message>
  <message>
   <source>Half of its 95% interval, from sample points</source>
   <translation>其 95% 区间的一半（来自样本点）</translation>
  </message>
  <message>
   <source>Hectares</source>
   <translation>公顷</translation>
  </message>
  <message>
   <source>Hectares by zone</source>
   <translation>分区面积（公顷）</translation>
  </message>
  <message>
   <source>Held-out ground</source>
   <translation>留出的地面</translation>
  </message>
  <message>
   <source>Hold H to see the image under it.</source>
   <translation>按住 H 可查看下方的影像。</translation>
  </message>
  <message>
   <source>Holds class names or numbers. By default, the field of the layer's categorized style, or one named “class”.</source>
   <translation>存放类别名称或编号。默认使用图层分类样式的字段，或名为“class”的字段。</translation>
  </message>
  <message>
   <source>How many places to draw.</source>
   <translation>要抽取的地点数量。</translation>
  </message>
  <message>
   <source>Image</source>
   <translation>影像</translation>
  </message>
  <message>
   <source>Image folder</source>
   <translation>影像文件夹</translation>
  </message>
  <message>
   <source>Imagery of the kind that the model was trained on.</source>
   <translation>与模型训练所用同类的影像。</translation>
  </message>
  <message>
   <source>In the map</source>
   <translation>地图中</translation>
  </message>
  <message>
   <source>In the reference</source>
   <translation>参考数据中</translation>
  </message>
  <message>
   <source>Inside these polygons, undrawn ground is “other”.</source>
   <translation>在这些多边形内，未绘制的地面视为“other”。</translation>
  </message>
  <message>
   <source>Install from a bundle</source>
   <translation>从离线包安装</translation>
  </message>
  <message>
   <source>Installing the packages</source>
   <translation>正在安装软件包</translation>
  </message>
  <message>
   <source>Is each class what its name says?</source>
   <translation>每个类别是否名副其实？</translation>
  </message>
  <message>
   <source>It cannot be known here where the base model's labels lay. If they lay on this ground, its scores flatter.</source>
   <translation>此处无法得知基础模型的标注位置。如果它们位于这片区域，其得分会偏高。</translation>
  </message>
  <message>
   <source>It cannot be known where the training labels of {path} lay, so they are not left out, and any score on them flatters. Use the map as DCAM wrote it, or give MODEL on the machine that trained it.</source>
   <translation>无法得知 {path} 的训练标注位置，因此未将其排除，在其上的得分会偏高。请使用 DCAM 写出的原始地图，或在训练所用的计算机上给出 MODEL。</translation>
  </message>
  <message>
   <source>It cannot be known where this map's training labels lay, so nothing was left out. Any reference data on them flatters the scores.</source>
   <translation>无法得知此地图训练标注的位置，因此未排除任何数据。位于其上的参考数据会使得分偏高。</translation>
  </message>
  <message>
   <source>It is scored on {count} held-out pixels. They lie near the training labels and helped to choose the weights, so expect less on other ground.</source>
   <translation>得分基于 {count} 个留出像元。它们靠近训练标注并参与了权重的选择，因此在其他地面上得分会更低。</translation>
  </message>
  <message>
   <source>Keeps all that “install” downloads, for machines with the same system.</source>
   <translation>保存“install”下载的全部内容，供相同系统的计算机使用。</translation>
  </message>
  <message>
   <source>Label check</source>
   <translation>标注检查</translation>
  </message>
  <message>
   <source>Label folder</source>
   <translation>标注文件夹</translation>
  </message>
  <message>
   <source>Label raster</source>
   <translation>标注栅格</translation>
  </message>
  <message>
   <source>Labelling the undrawn ground</source>
   <translation>正在标注未绘制的区域</translation>
  </message>
  <message>
   <source>Labels</source>
   <translation>标注</translation>
  </message>
  <message>
   <source>Labels (white is not scored)</source>
   <translation>标注（白色不计分）</translation>
  </message>
  <message>
   <source>Labels and maps are kept in {folder}</source>
   <translation>标注和地图保存在 {folder}</translation>
  </message>
  <message>
   <source>Labels of {image}</source>
   <translation>{image} 的标注</translation>
  </message>
  <message>
   <source>Labels that you drew (or give others under Advanced)</source>
   <translation>您绘制的标注（或在高级参数中提供其他标注）</translation>
  </message>
  <message>
   <source>Land cover</source>
   <translation>土地覆盖</translation>
  </message>
  <message>
   <source>Later map</source>
   <translation>后期地图</translation>
  </message>
  <message>
   <source>Layers of your own classes</source>
   <translation>自定义类别的图层</translation>
  </message>
  <message>
   <source>Learning to tell apart the objects of: {classes}.</source>
   <translation>正在学习区分以下类别的对象：{classes}。</translation>
  </message>
  <message>
   <source>Least points in a class</source>
   <translation>每类最少点数</translation>
  </message>
  <message>
   <source>Legend file</source>
   <translation>图例文件</translation>
  </message>
  <message>
   <source>Legend preset</source>
   <translation>预设图例</translation>
  </message>
  <message>
   <source>Line width (m)</source>
   <translation>线宽（米）</translation>
  </message>
  <message>
   <source>Line width field</source>
   <translation>线宽字段</translation>
  </message>
  <message>
   <source>Line {line} of the legend {path} has no value.</source>
   <translation>图例 {path} 的第 {line} 行没有值。</translation>
  </message>
  <message>
   <source>Looking for a place to label</source>
   <translation>正在寻找待标注的地点</translation>
  </message>
  <message>
   <source>Looking for doubt</source>
   <translation>正在查找不确定区域</translation>
  </message>
  <message>
   <source>Loss</source>
   <translation>损失</translation>
  </message>
  <message>
   <source>MASK_VALUES needs a MASK.</source>
   <translation>MASK_VALUES 需要 MASK。</translation>
  </message>
  <message>
   <source>MINUTES leaves almost no time to train, so the model will be poor.</source>
   <translation>MINUTES 几乎没有留下训练时间，模型效果会很差。</translation>
  </message>
  <message>
   <source>MODEL_SIZE must be one of {sizes}.</source>
   <translation>MODEL_SIZE 必须是 {sizes} 之一。</translation>
  </message>
  <message>
   <source>Make a map from labels</source>
   <translation>由标注生成地图</translation>
  </message>
  <message>
   <source>Make the map</source>
   <translation>生成地图</translation>
  </message>
  <message>
   <source>Make the map with more options.</source>
   <translation>使用更多选项生成地图。</translation>
  </message>
  <message>
   <source>Making polygons</source>
   <translation>正在生成多边形</translation>
  </message>
  <message>
   <source>Making the map</source>
   <translation>正在生成地图</translation>
  </message>
  <message>
   <source>Map</source>
   <translation>地图</translation>
  </message>
  <message>
   <source>Map (columns)</source>
   <translation>地图（列）</translation>
  </message>
  <message>
   <source>Map land cover (DCAM)</source>
   <translation>土地覆盖制图（DCAM）</translation>
  </message>
  <message>
   <source>Map only this rectangle. Web layers need it, or an area.</source>
   <translation>仅对此矩形制图。网络图层需要范围或区域。</translation>
  </message>
  <message>
   <source>Map only what lies in these polygons.</source>
   <translation>仅对这些多边形内的部分制图。</translation>
  </message>
  <message>
   <source>Map {number}</source>
   <translation>地图 {number}</translation>
  </message>
  <message>
   <source>Mapped</source>
   <translation>制图值</translation>
  </message>
  <message>
   <source>Mapping from the labels so far</source>
   <translation>正在根据现有标注制图</translation>
  </message>
  <message>
   <source>Maps an image of any size with a trained model, as a class raster and as styled polygon layers.
If a run is interrupted, run it again with the same output file and it continues where it stopped.</source>
   <translation>使用训练好的模型对任意大小的影像制图，输出类别栅格和带样式的多边形图层。
如果运行中断，使用相同的输出文件再次运行即可从中断处继续。</translation>
  </message>
  <message>
   <source>Mask</source>
   <translation>掩膜</translation>
  </message>
  <message>
   <source>Mask values</source>
   <translation>掩膜值</translation>
  </message>
  <message>
   <source>Matched</source>
   <translation>已匹配</translation>
  </message>
  <message>
   <source>Mean class accuracy</source>
   <translation>平均类别精度</translation>
  </message>
  <message>
   <source>Mean class accuracy (MPA)</source>
   <translation>平均类别精度（MPA）</translation>
  </message>
  <message>
   <source>Measures its accuracy at random points.</source>
   <translation>在随机点上测定其精度。</translation>
  </message>
  <message>
   <source>Measuring areas</source>
   <translation>正在量算面积</translation>
  </message>
  <message>
   <source>Merge</source>
   <translation>合并</translation>
  </message>
  <message>
   <source>Merge classes</source>
   <translation>合并类别</translation>
  </message>
  <message>
   <source>Metres a pixel at which to read the imagery. By default, the model's or else the image's own. Web layers need it.</source>
   <translation>读取影像时每像元的米数。默认使用模型的分辨率，否则使用影像自身的分辨率。网络图层必须提供。</translation>
  </message>
  <message>
   <source>Minutes</source>
   <translation>分钟</translation>
  </message>
  <message>
   <source>Minutes of training. Mapping takes its own time.</source>
   <translation>训练的分钟数。制图时间另计。</translation>
  </message>
  <message>
   <source>Misalignment to bear (pixels)</source>
   <translation>容许的错位（像素）</translation>
  </message>
  <message>
   <source>Model</source>
   <translation>模型</translation>
  </message>
  <message>
   <source>Model size</source>
   <translation>模型规模</translation>
  </message>
  <message>
   <source>Model to improve</source>
   <translation>待改进的模型</translation>
  </message>
  <message>
   <source>More bands</source>
   <translation>更多波段</translation>
  </message>
  <message>
   <source>More images</source>
   <translation>更多影像</translation>
  </message>
  <message>
   <source>More sheets</source>
   <translation>更多图幅</translation>
  </message>
  <message>
   <source>Name one of the layers of {path}: {names}.</source>
   <translation>请指定 {path} 中的一个图层：{names}。</translation>
  </message>
  <message>
   <source>Name the field of {layer} that holds the class.</source>
   <translation>请指定 {layer} 中存放类别的字段。</translation>
  </message>
  <message>
   <source>Names such as: forest, crops, bare soil, water. By default, the standard five.</source>
   <translation>例如：林地、耕地、裸地、水体。默认为五个标准类别。</translation>
  </message>
  <message>
   <source>Names with commas between, such as tree, pond. Their labels need a polygon around each object. By default, buildings that are labelled so; “none” turns that off.</source>
   <translation>以逗号分隔的名称，如 tree, pond。其标注须为每个对象各画一个多边形。默认为以此方式标注的建筑物；“none”表示关闭。</translation>
  </message>
  <message>
   <source>Net change</source>
   <translation>净变化</translation>
  </message>
  <message>
   <source>New ones</source>
   <translation>新建</translation>
  </message>
  <message>
   <source>Next place</source>
   <translation>下一处</translation>
  </message>
  <message>
   <source>No intervals are given. {reason}</source>
   <translation>不提供置信区间。{reason}</translation>
  </message>
  <message>
   <source>No label layer has the field “{field}”.</source>
   <translation>没有标注图层包含字段“{field}”。</translation>
  </message>
  <message>
   <source>No label lies on the image. Check that the labels have features with a class, and that their CRS and the image's are right.</source>
   <translation>影像上没有任何标注。请检查标注是否含有带类别的要素，以及标注和影像的坐标系是否正确。</translation>
  </message>
  <message>
   <source>No problems were found.</source>
   <translation>未发现问题。</translation>
  </message>
  <message>
   <source>No zone of {layer} lies on the map. Check that the CRS of each is right.</source>
   <translation>{layer} 中没有分区位于地图上。请检查两者的坐标系是否正确。</translation>
  </message>
  <message>
   <source>None</source>
   <translation>无</translation>
  </message>
  <message>
   <source>Notes on the labels</source>
   <translation>标注说明</translation>
  </message>
  <message>
   <source>Number of places</source>
   <translation>位置数量</translation>
  </message>
  <message>
   <source>Number of points</source>
   <translation>点数</translation>
  </message>
  <message>
   <source>Number of zones</source>
   <translation>分区数量</translation>
  </message>
  <message>
   <source>OBJECTS names “{name}”, but the classes are {classes}.</source>
   <translation>OBJECTS 指定了“{name}”，但类别为 {classes}。</translation>
  </message>
  <message>
   <source>OBJECTS names “{name}”, which needs labels with a polygon around each object.</source>
   <translation>OBJECTS 指定了“{name}”，其标注须为每个对象各画一个多边形。</translation>
  </message>
  <message>
   <source>ONNX model</source>
   <translation>ONNX 模型</translation>
  </message>
  <message>
   <source>Object</source>
   <translation>对象</translation>
  </message>
  <message>
   <source>Objects in the map</source>
   <translation>地图中的对象数</translation>
  </message>
  <message>
   <source>Objects in the reference</source>
   <translation>参考数据中的对象数</translation>
  </message>
  <message>
   <source>Objects, one by one</source>
   <translation>逐个对象</translation>
  </message>
  <message>
   <source>Of the {count} zones, these {shown} have the most mapped ground. The table has all.</source>
   <translation>在 {count} 个分区中，这 {shown} 个的制图面积最大。表格包含全部分区。</translation>
  </message>
  <message>
   <source>One band for each class, in percent.</source>
   <translation>每个类别一个波段，单位为百分比。</translation>
  </message>
  <message>
   <source>One file with all that segmenting needs.</source>
   <translation>包含分割所需全部内容的单个文件。</translation>
  </message>
  <message>
   <source>Only a GeoPackage holds named layers, so {path} cannot.</source>
   <translation>只有 GeoPackage 能容纳命名图层，{path} 不能。</translation>
  </message>
  <message>
   <source>Only one of the maps has these classes, so all their ground differs: {classes}.</source>
   <translation>只有一幅地图含有这些类别，因此其区域全部不同：{classes}。</translation>
  </message>
  <message>
   <source>Open the accuracy report</source>
   <translation>打开精度报告</translation>
  </message>
  <message>
   <source>OpenVINO could not be installed, so the CPU will map more slowly. {cause}</source>
   <translation>无法安装 OpenVINO，因此 CPU 制图会较慢。{cause}</translation>
  </message>
  <message>
   <source>Out of memory; the batch is now {size}.</source>
   <translation>内存不足；批大小已改为 {size}。</translation>
  </message>
  <message>
   <source>Package mirror</source>
   <translation>软件包镜像</translation>
  </message>
  <message>
   <source>Paint a few examples of each class, and watch the map appear.</source>
   <translation>为每个类别绘制几个样本，地图随即呈现。</translation>
  </message>
  <message>
   <source>Paint two classes to see the first preview. The keys 1 to 9 choose a class.</source>
   <translation>绘制两个类别即可看到预览。按 1 至 9 键选择类别。</translation>
  </message>
  <message>
   <source>Paint where the preview is wrong. Hold H to hide it.</source>
   <translation>请在预览有误之处绘制。按住 H 可将其隐藏。</translation>
  </message>
  <message>
   <source>Paint {name}</source>
   <translation>绘制 {name}</translation>
  </message>
  <message>
   <source>Pixel accuracy</source>
   <translation>像元精度</translation>
  </message>
  <message>
   <source>Pixel accuracy (PA)</source>
   <translation>像元精度（PA）</translation>
  </message>
  <message>
   <source>Pixels held out</source>
   <translation>留出像元</translation>
  </message>
  <message>
   <source>Pixels to train on</source>
   <translation>训练像元</translation>
  </message>
  <message>
   <source>Places to label</source>
   <translation>待标注位置</translation>
  </message>
  <message>
   <source>Points were moved, added or removed after the sample was drawn.</source>
   <translation>抽样之后有点被移动、添加或删除。</translation>
  </message>
  <message>
   <source>Points with an empty field “reference”.</source>
   <translation>带有空“reference”字段的点。</translation>
  </message>
  <message>
   <source>Polygon</source>
   <translation>多边形</translation>
  </message>
  <message>
   <source>Polygons with a field “class”, which win over the model. Their ground is never scored.</source>
   <translation>带有“class”字段的多边形，优先于模型的结果。其区域不参与评分。</translation>
  </message>
  <message>
   <source>Polygons, lines or points with a class field. They win over the per-class layers.</source>
   <translation>带类别字段的多边形、线或点。其优先级高于单类别图层。</translation>
  </message>
  <message>
   <source>Polygons, which may overlap. By default, the whole map.</source>
   <translation>多边形，可以重叠。默认为整幅地图。</translation>
  </message>
  <message>
   <source>Prediction</source>
   <translation>预测</translation>
  </message>
  <message>
   <source>Preparing the view for outlines</source>
   <translation>正在为提取轮廓准备视图</translation>
  </message>
  <message>
   <source>Pretrained encoder file</source>
   <translation>预训练编码器文件</translation>
  </message>
  <message>
   <source>Preview</source>
   <translation>预览</translation>
  </message>
  <message>
   <source>Previous point</source>
   <translation>上一个点</translation>
  </message>
  <message>
   <source>Probabilities</source>
   <translation>概率</translation>
  </message>
  <message>
   <source>Problems</source>
   <translation>问题</translation>
  </message>
  <message>
   <source>Processor to install for</source>
   <translation>安装所针对的处理器</translation>
  </message>
  <message>
   <source>Producer's accuracy</source>
   <translation>生产者精度</translation>
  </message>
  <message>
   <source>Python interpreter of the engine (empty for automatic)</source>
   <translation>引擎的 Python 解释器（留空则自动选择）</translation>
  </message>
  <message>
   <source>RESOLUTION cannot be used: {path} has no CRS.</source>
   <translation>无法使用 RESOLUTION：{path} 没有坐标系。</translation>
  </message>
  <message>
   <source>Random seed</source>
   <translation>随机种子</translation>
  </message>
  <message>
   <source>Rare classes get this many, if the number of points allows.</source>
   <translation>在总点数允许时，稀有类别至少获得此数量。</translation>
  </message>
  <message>
   <source>Rasters are written as GeoTIFF, not as {format}.</source>
   <translation>栅格以 GeoTIFF 格式写出，而不是 {format}。</translation>
  </message>
  <message>
   <source>Rasters whose bands follow those of the image: band files, a height model, an earlier date. On any grid.</source>
   <translation>波段接在影像之后的栅格：波段文件、高度模型、较早时相。可为任意格网。</translation>
  </message>
  <message>
   <source>Reading bands {bands} of {path}.</source>
   <translation>正在读取 {path} 的波段 {bands}。</translation>
  </message>
  <message>
   <source>Reading labels</source>
   <translation>正在读取标注</translation>
  </message>
  <message>
   <source>Reads the labels as training would. Reports the area of each class, overlaps, repaired geometries, labels off the image or on no-data, classes too scarce to score, and how long training will take.</source>
   <translation>以训练时的方式读取标注。报告各类别面积、重叠、已修复的几何、位于影像之外或无数据区的标注、样本过少而无法评分的类别，以及训练所需时间。</translation>
  </message>
  <message>
   <source>Recolour a class</source>
   <translation>更改类别颜色</translation>
  </message>
  <message>
   <source>Reference (rows)</source>
   <translation>参考（行）</translation>
  </message>
  <message>
   <source>Reference count</source>
   <translation>参考数量</translation>
  </message>
  <message>
   <source>Reference pixels or points left out</source>
   <translation>被排除的参考像元或点</translation>
  </message>
  <message>
   <source>Rename</source>
   <translation>重命名</translation>
  </message>
  <message>
   <source>Rename a class</source>
   <translation>重命名类别</translation>
  </message>
  <message>
   <source>Report</source>
   <translation>报告</translation>
  </message>
  <message>
   <source>Resampling to {metres} m a pixel.</source>
   <translation>正在重采样为每像元 {metres} 米。</translation>
  </message>
  <message>
   <source>Resuming from step {step}.</source>
   <translation>从第 {step} 步继续。</translation>
  </message>
  <message>
   <source>Resuming from the finished blocks of an earlier run.</source>
   <translation>从先前运行已完成的分块继续。</translation>
  </message>
  <message>
   <source>Road centre lines</source>
   <translation>道路中心线</translation>
  </message>
  <message>
   <source>Road labels</source>
   <translation>道路标注</translation>
  </message>
  <message>
   <source>Roads</source>
   <translation>道路</translation>
  </message>
  <message>
   <source>Run the same job again to continue it.</source>
   <translation>再次运行同一任务即可继续。</translation>
  </message>
  <message>
   <source>Sample points</source>
   <translation>样本点</translation>
  </message>
  <message>
   <source>Says where the training labels lay, for a class raster that no longer does so itself.</source>
   <translation>当类别栅格不再记录训练标注位置时，由模型提供该信息。</translation>
  </message>
  <message>
   <source>Score the model on these. Training never sees their ground.</source>
   <translation>用这些标注为模型评分。训练不会看到其所在区域。</translation>
  </message>
  <message>
   <source>Scores a class raster against reference polygons, points or a raster. Reference data on the training labels is left out and counted.
Given a filled-in layer from “Draw sample points”, it also estimates the true area of each class, with 95% intervals.</source>
   <translation>根据参考多边形、点或栅格对类别栅格评分。位于训练标注上的参考数据会被排除并计数。
若提供已填写的“抽取样本点”图层，还会估计各类别的真实面积及 95% 置信区间。</translation>
  </message>
  <message>
   <source>Scores, curves and samples of each class.</source>
   <translation>评分、曲线和各类别样例。</translation>
  </message>
  <message>
   <source>Scoring the map</source>
   <translation>正在为地图评分</translation>
  </message>
  <message>
   <source>Segment an image</source>
   <translation>分割影像</translation>
  </message>
  <message>
   <source>Segmenting on the device {device}.</source>
   <translation>正在设备 {device} 上分割。</translation>
  </message>
  <message>
   <source>Segmenting: {left} left</source>
   <translation>正在分割：剩余 {left}</translation>
  </message>
  <message>
   <source>Set CLASS_FIELD to the field of {layer} that holds the class. Its fields are: {fields}. A layer of one class can be given as BUILDING_LABELS or its like instead.</source>
   <translation>请将 CLASS_FIELD 设为 {layer} 中存放类别的字段。其字段有：{fields}。单一类别的图层也可作为 BUILDING_LABELS 等参数提供。</translation>
  </message>
  <message>
   <source>Set up the engine</source>
   <translation>设置引擎</translation>
  </message>
  <message>
   <source>Setting up the engine</source>
   <translation>正在安装引擎</translation>
  </message>
  <message>
   <source>Share</source>
   <translation>占比</translation>
  </message>
  <message>
   <source>Share of the ground that has changed</source>
   <translation>发生变化的区域所占比例</translation>
  </message>
  <message>
   <source>Share of the ground that is uncertain</source>
   <translation>不确定的区域所占比例</translation>
  </message>
  <message>
   <source>Share of the ground unlike the training imagery</source>
   <translation>与训练影像不同的区域所占比例</translation>
  </message>
  <message>
   <source>Share of the map expected to be right</source>
   <translation>地图预计正确的比例</translation>
  </message>
  <message>
   <source>Shared between the classes by area.</source>
   <translation>按面积分配给各类别。</translation>
  </message>
  <message>
   <source>Show files</source>
   <translation>显示文件</translation>
  </message>
  <message>
   <source>Simplify (m)</source>
   <translation>简化（米）</translation>
  </message>
  <message>
   <source>Size of a place (pixels)</source>
   <translation>位置大小（像元）</translation>
  </message>
  <message>
   <source>Slightly more accurate, and four times as slow.</source>
   <translation>精度略高，耗时为四倍。</translation>
  </message>
  <message>
   <source>Smaller patches join their largest neighbour. By default, nine pixels.</source>
   <translation>更小的斑块并入其最大的相邻斑块。默认为九个像素。</translation>
  </message>
  <message>
   <source>Smaller patches join their largest neighbour. Without a CRS the area is in map units.</source>
   <translation>更小的图斑将并入最大的相邻图斑。没有坐标系时，面积以地图单位计。</translation>
  </message>
  <message>
   <source>Smallest change (m²)</source>
   <translation>最小变化面积（m²）</translation>
  </message>
  <message>
   <source>Smallest polygon (m²)</source>
   <translation>最小多边形（平方米）</translation>
  </message>
  <message>
   <source>Smooths away detail of about this size. Neighbours keep their shared edges.</source>
   <translation>平滑掉约此尺寸的细节。相邻多边形保持公共边。</translation>
  </message>
  <message>
   <source>Squares, numbered in the order of the draw.</source>
   <translation>按抽取顺序编号的方格。</translation>
  </message>
  <message>
   <source>Start painting</source>
   <translation>开始绘制</translation>
  </message>
  <message>
   <source>Starting the engine</source>
   <translation>正在启动引擎</translation>
  </message>
  <message>
   <source>Step {step}: the model scores {miou} of 1 (mIoU) on labels that it does not learn from</source>
   <translation>第 {step} 步：模型在未参与学习的标注上得分 {miou}（mIoU，满分 1）</translation>
  </message>
  <message>
   <source>Steps</source>
   <translation>步数</translation>
  </message>
  <message>
   <source>Studying the imagery</source>
   <translation>正在分析影像</translation>
  </message>
  <message>
   <source>Sum of all zones</source>
   <translation>所有分区合计</translation>
  </message>
  <message>
   <source>Table</source>
   <translation>表格</translation>
  </message>
  <message>
   <source>That place cannot be put into the image's CRS.</source>
   <translation>该位置无法转换到影像的坐标系。</translation>
  </message>
  <message>
   <source>The 95% interval is {low} to {high}.</source>
   <translation>95% 区间为 {low} 至 {high}。</translation>
  </message>
  <message>
   <source>The Dask cluster at {address} failed: {cause}</source>
   <translation>位于 {address} 的 Dask 集群出错：{cause}</translation>
  </message>
  <message>
   <source>The Dask cluster at {address} has had no workers for {seconds} seconds. Start some, and run the same job again.</source>
   <translation>位于 {address} 的 Dask 集群已有 {seconds} 秒没有工作进程。请启动工作进程后再次运行同一任务。</translation>
  </message>
  <message>
   <source>The URL or folder of a copy of conda-forge, for use offline.</source>
   <translation>conda-forge 副本的 URL 或文件夹，供离线使用。</translation>
  </message>
  <message>
   <source>The accuracy statement.</source>
   <translation>精度说明。</translation>
  </message>
  <message>
   <source>The base model's mIoU on labels that it never saw is {miou}.</source>
   <translation>基础模型在其未见过的标注上的 mIoU 为 {miou}。</translation>
  </message>
  <message>
   <source>The base model, on labels that it never saw</source>
   <translation>基础模型（在其未见过的标注上）</translation>
  </message>
  <message>
   <source>The best model so far is {path}</source>
   <translation>目前最好的模型是 {path}</translation>
  </message>
  <message>
   <source>The building labels do not seem to outline whole buildings, so buildings that touch will be one polygon. If they do, name the class in OBJECTS.</source>
   <translation>建筑物标注似乎没有勾勒完整的建筑物，因此相连的建筑物将合为一个多边形。如果确已完整勾勒，请在 OBJECTS 中指定该类别。</translation>
  </message>
  <message>
   <source>The class code of each pixel.</source>
   <translation>每个像元的类别代码。</translation>
  </message>
  <message>
   <source>The class numbering of either round of the CCF 2017 competition.</source>
   <translation>CCF 2017 竞赛初赛或复赛的类别编号。</translation>
  </message>
  <message>
   <source>The confidence of both maps was not given, so their mistakes count as change.</source>
   <translation>未同时提供两幅地图的置信度，因此其错误会被计为变化。</translation>
  </message>
  <message>
   <source>The confidence raster of the same run, for each polygon's mean confidence.</source>
   <translation>同一次运行的置信度栅格，用于计算每个多边形的平均置信度。</translation>
  </message>
  <message>
   <source>The confidence raster of the same run.</source>
   <translation>同一次运行的置信度栅格。</translation>
  </message>
  <message>
   <source>The corrections add classes that the model lacks: {classes}.</source>
   <translation>修正添加了模型中没有的类别：{classes}。</translation>
  </message>
  <message>
   <source>The device has too little memory. Set DEVICE to “cpu”.</source>
   <translation>设备内存不足。请将 DEVICE 设为“cpu”。</translation>
  </message>
  <message>
   <source>The device {device} does not work ({cause}); going on with the CPU.</source>
   <translation>设备 {device} 无法工作（{cause}）；改用 CPU 继续。</translation>
  </message>
  <message>
   <source>The device {device} does not work: {cause}. Run dcam:setup.</source>
   <translation>设备 {device} 无法工作：{cause}。请运行 dcam:setup。</translation>
  </message>
  <message>
   <source>The device {device} does not work: {cause}. Set DEVICE to “cpu”, or run dcam:setup.</source>
   <translation>设备 {device} 无法工作：{cause}。请将 DEVICE 设为“cpu”，或运行 dcam:setup。</translation>
  </message>
  <message>
   <source>The disk at {path} is too small: about {size} MB are needed, {free} MB are free.</source>
   <translation>{path} 所在磁盘空间不足：约需 {size} MB，可用 {free} MB。</translation>
  </message>
  <message>
   <source>The download of {url} is damaged: its checksum is wrong.</source>
   <translation>{url} 的下载已损坏：校验和不符。</translation>
  </message>
  <message>
   <source>The engine cannot load a package: {cause}. In QGIS, run DCAM's “Set up the engine” (dcam:setup) with the action “install”.</source>
   <translation>引擎无法加载软件包：{cause}。请在 QGIS 中以“install”操作运行 DCAM 的“设置引擎”（dcam:setup）。</translation>
  </message>
  <message>
   <source>The engine is not installed. Run DCAM's “Set up the engine” (dcam:setup) with the action “install”.</source>
   <translation>引擎尚未安装。请以“install”操作运行 DCAM 的“设置引擎”（dcam:setup）。</translation>
  </message>
  <message>
   <source>The engine ran out of memory. Close other programs, and run the same job again.</source>
   <translation>引擎内存不足。请关闭其他程序后再次运行同一任务。</translation>
  </message>
  <message>
   <source>The engine stopped without a result (exit code {code}). If it was killed or ran out of memory, run the same job again to continue; otherwise check it with dcam:setup.
{output}</source>
   <translation>引擎已停止且没有结果（退出码 {code}）。如果是被终止或内存不足，再次运行同一任务即可继续；否则请用 dcam:setup 检查。
{output}</translation>
  </message>
  <message>
   <source>The engine works. Next, run “Create a label layer” or “Train a model”.</source>
   <translation>引擎工作正常。接下来请运行“创建标注图层”或“训练模型”。</translation>
  </message>
  <message>
   <source>The extent or area lies outside {path}.</source>
   <translation>范围或区域位于 {path} 之外。</translation>
  </message>
  <message>
   <source>The field “{field}” of {layer} must hold widths in metres: {cause}</source>
   <translation>{layer} 的字段“{field}”必须是以米为单位的宽度：{cause}</translation>
  </message>
  <message>
   <source>The full width of label lines. Without a CRS it is in map units.</source>
   <translation>标注线的总宽度。没有坐标系时以地图单位计。</translation>
  </message>
  <message>
   <source>The ground around the view is copied at this scale, so zoom to your site first.</source>
   <translation>将按当前比例复制视图周围的区域，因此请先缩放到您的研究区。</translation>
  </message>
  <message>
   <source>The hectares that go from each class to each.</source>
   <translation>各类别之间转移的公顷数。</translation>
  </message>
  <message>
   <source>The hold-out's is cross-entropy alone.</source>
   <translation>留出数据的损失仅为交叉熵。</translation>
  </message>
  <message>
   <source>The image has no valid pixels under the labels: all is no-data.</source>
   <translation>标注下方的影像没有有效像元：全部为无数据。</translation>
  </message>
  <message>
   <source>The image has no valid pixels under the labels: they lack band {band}.</source>
   <translation>标注下没有有效像元：它们缺少波段 {band}。</translation>
  </message>
  <message>
   <source>The imagery under the labels. Any raster layer, web layers included.</source>
   <translation>标注下方的影像。可以是任何栅格图层，包括网络图层。</translation>
  </message>
  <message>
   <source>The images. Subfolders are not searched.</source>
   <translation>影像所在位置。不搜索子文件夹。</translation>
  </message>
  <message>
   <source>The interpreter, its packages and devices, and what to do next.</source>
   <translation>解释器、其软件包和设备，以及下一步操作。</translation>
  </message>
  <message>
   <source>The key, the class and its number of shapes.</source>
   <translation>按键、类别及其图形数量。</translation>
  </message>
  <message>
   <source>The label files give the value {value} different colours. Give a legend, of colours or of numbers, to say which of the two marks the class.</source>
   <translation>各标注文件中值 {value} 的颜色不同。请提供颜色或数字图例，说明以哪一个表示类别。</translation>
  </message>
  <message>
   <source>The label raster {path} has {count} bands; it needs one, or three colours.</source>
   <translation>标注栅格 {path} 有 {count} 个波段；应为一个波段或三个颜色波段。</translation>
  </message>
  <message>
   <source>The label raster {path} is a JPEG, whose compression mixes its classes. Only black and white survive that. Save the labels again from their source, as PNG or GeoTIFF.</source>
   <translation>标注栅格 {path} 是 JPEG，其压缩会混淆类别，只有黑白两色不受影响。请从源数据将标注另存为 PNG 或 GeoTIFF。</translation>
  </message>
  <message>
   <source>The label rasters. By default, the image folder.</source>
   <translation>标注栅格所在位置。默认为影像文件夹。</translation>
  </message>
  <message>
   <source>The labels are copied, and their layer stays as it is.</source>
   <translation>标注将被复制，原图层保持不变。</translation>
  </message>
  <message>
   <source>The labels hold many values near 0 and near 255, as a mask does that was once saved as a JPEG. Save it again from its source, or give each value a class in a legend.</source>
   <translation>标注中有许多接近 0 和 255 的值，像是曾保存为 JPEG 的掩膜。请从源数据重新保存，或在图例中为每个值指定类别。</translation>
  </message>
  <message>
   <source>The labels hold more than {limit} different values. Check the class field; a label raster must not be a photograph, a JPEG or smoothly resampled.</source>
   <translation>标注含有超过 {limit} 个不同的值。请检查类别字段；标注栅格不能是照片、JPEG 或经过平滑重采样的图像。</translation>
  </message>
  <message>
   <source>The labels hold only one class, {classes}. Label a second one, or set UNDRAWN to “other”.</source>
   <translation>标注只有一个类别：{classes}。请再标注一个类别，或将 UNDRAWN 设为“other”。</translation>
  </message>
  <message>
   <source>The labels hold only {classes}, so every car park and field would be given such a class. Draw some “other”; or give a COMPLETE_AREA in which everything is drawn; or set UNDRAWN to “other” (all is drawn) or “unknown” (the classes cover all the ground).</source>
   <translation>标注只含有 {classes}，因此每个停车场和田地都会被归入这些类别。请绘制一些“other”；或提供已完整绘制的 COMPLETE_AREA；或将 UNDRAWN 设为“other”（已全部绘制）或“unknown”（这些类别覆盖全部地面）。</translation>
  </message>
  <message>
   <source>The layer takes this image's CRS.</source>
   <translation>图层采用该影像的坐标系。</translation>
  </message>
  <message>
   <source>The legend gives the value {value} two classes: {first} and {second}.</source>
   <translation>图例为值 {value} 指定了两个类别：{first} 和 {second}。</translation>
  </message>
  <message>
   <source>The legend lacks these label values: {values}. Add them, with the class “unlabelled” for any that should be ignored.</source>
   <translation>图例缺少以下标注值：{values}。请添加它们，应忽略的值使用“unlabelled”类别。</translation>
  </message>
  <message>
   <source>The legend makes every label “unlabelled”.</source>
   <translation>图例将所有标注都设为了“unlabelled”。</translation>
  </message>
  <message>
   <source>The legend {path} has no header with the columns value and class.</source>
   <translation>图例 {path} 没有包含 value 和 class 列的表头。</translation>
  </message>
  <message>
   <source>The legend {path} has no rows under its header.</source>
   <translation>图例 {path} 的表头下没有数据行。</translation>
  </message>
  <message>
   <source>The legend {path} is not UTF-8 text. Save it as “CSV UTF-8”.</source>
   <translation>图例 {path} 不是 UTF-8 文本。请另存为“CSV UTF-8”。</translation>
  </message>
  <message>
   <source>The legend's colour {color} is not of the form #RRGGBB.</source>
   <translation>图例中的颜色 {color} 不是 #RRGGBB 格式。</translation>
  </message>
  <message>
   <source>The loss stopped being a number at step {step}. Look for extreme pixel values that should be no-data, or try another SEED.</source>
   <translation>损失在第 {step} 步变为非数值。请查找本应为无数据的极端像元值，或尝试其他 SEED。</translation>
  </message>
  <message>
   <source>The map</source>
   <translation>地图</translation>
  </message>
  <message>
   <source>The map, its layers, the model and the reports.</source>
   <translation>地图及其图层、模型和报告。</translation>
  </message>
  <message>
   <source>The mask {path} has {count} bands, and it is not clear which one masks. Save that band as a file of its own.</source>
   <translation>掩膜 {path} 有 {count} 个波段，无法确定用哪一个。请将该波段另存为单独的文件。</translation>
  </message>
  <message>
   <source>The model expects about {share} of its map to be right.</source>
   <translation>模型预计其地图约有 {share} 是正确的。</translation>
  </message>
  <message>
   <source>The model expects about {share} of the map to be right. To measure that, run dcam:samplepoints and dcam:assess.</source>
   <translation>模型预计地图约有 {share} 是正确的。如需实测，请运行 dcam:samplepoints 和 dcam:assess。</translation>
  </message>
  <message>
   <source>The model has no class named {names}, so those layers are empty. To name its classes, train with a legend. “Vectorize” makes polygons of any class.</source>
   <translation>模型没有名为 {names} 的类别，因此这些图层为空。如需为类别命名，请使用图例训练。“矢量化”可为任何类别生成多边形。</translation>
  </message>
  <message>
   <source>The model reads {wanted} bands, but {path} gives {count}. Add bands with MORE_BANDS, choose them with BANDS, or train a model on imagery of this kind.</source>
   <translation>模型读取 {wanted} 个波段，但 {path} 提供了 {count} 个。请用 MORE_BANDS 添加波段、用 BANDS 选择波段，或用此类影像训练模型。</translation>
  </message>
  <message>
   <source>The model reads {wanted}, but {path} has no band for {lacking}. Its bands are {bands}. Add the band with MORE_BANDS or, if the file's marks are wrong, set BANDS.</source>
   <translation>模型读取 {wanted}，但 {path} 没有 {lacking} 波段。它的波段是 {bands}。请用 MORE_BANDS 添加该波段；若文件的标记有误，请设置 BANDS。</translation>
  </message>
  <message>
   <source>The model was trained with BANDS={numbers}, but in {path} those are {bands}. Set BANDS.</source>
   <translation>模型训练时使用 BANDS={numbers}，但在 {path} 中这些是 {bands}。请设置 BANDS。</translation>
  </message>
  <message>
   <source>The model {path} is truncated or damaged: {cause}</source>
   <translation>模型 {path} 不完整或已损坏：{cause}</translation>
  </message>
  <message>
   <source>The name of a field with each line's width in metres, in any label layer that has it.</source>
   <translation>存放各线宽度（米）的字段名，适用于含该字段的所有标注图层。</translation>
  </message>
  <message>
   <source>The names in {source} are not in the encoding that they are read in. Set the layer's encoding in its properties, or put it in a .cpg file beside a shapefile (such as 1252 or 1251), or save the file as UTF-8.</source>
   <translation>{source} 中的名称与读取时所用的编码不符。请在图层属性中设置编码，或将其写入 shapefile 旁的 .cpg 文件（如 1252 或 936），或将文件另存为 UTF-8。</translation>
  </message>
  <message>
   <source>The network, with its classes and scaling as metadata.</source>
   <translation>网络本身，类别和缩放信息存于元数据。</translation>
  </message>
  <message>
   <source>The output {path} is also an input or another output. Choose another name.</source>
   <translation>输出 {path} 同时也是输入或另一个输出。请选择其他名称。</translation>
  </message>
  <message>
   <source>The overall accuracy is &lt;b&gt;{value} ± {margin}&lt;/b&gt; (95% interval), from a stratified random sample of {count} points. Scores are weighted by area, after Olofsson et al. (2014).</source>
   <translation>总体精度为 &lt;b&gt;{value} ± {margin}&lt;/b&gt;（95% 置信区间），来自 {count} 个点的分层随机样本。得分按面积加权，依据 Olofsson 等（2014）。</translation>
  </message>
  <message>
   <source>The package manager failed, and nothing was changed.
{output}</source>
   <translation>软件包管理器出错，未作任何更改。
{output}</translation>
  </message>
  <message>
   <source>The patches of change, with their areas.</source>
   <translation>变化斑块及其面积。</translation>
  </message>
  <message>
   <source>The pinker the ground, the greater the doubt.</source>
   <translation>粉色越深，越不确定。</translation>
  </message>
  <message>
   <source>The points were drawn from another map.</source>
   <translation>这些点是从另一幅地图抽取的。</translation>
  </message>
  <message>
   <source>The polygons of every class.</source>
   <translation>所有类别的多边形。</translation>
  </message>
  <message>
   <source>The polygons of this class, with their areas.</source>
   <translation>该类别的多边形及其面积。</translation>
  </message>
  <message>
   <source>The pretrained encoder could not be downloaded, so the preview goes by colour and texture alone.</source>
   <translation>无法下载预训练编码器，因此预览仅依据颜色和纹理。</translation>
  </message>
  <message>
   <source>The probability of the chosen class, in percent.</source>
   <translation>所选类别的概率，单位为百分比。</translation>
  </message>
  <message>
   <source>The project's datum transformation cannot be used. Install its grid in QGIS, or choose another: {operation}</source>
   <translation>无法使用工程的基准面转换。请在 QGIS 中安装其格网文件，或另选一个：{operation}</translation>
  </message>
  <message>
   <source>The reference has nothing labelled {classes}, so the map can only be wrong there. If undrawn ground is “other”, set UNDRAWN to “other”.</source>
   <translation>参考数据中没有 {classes}，因此地图中的这些类别只会被计为错误。如果未绘制的地面属于“other”，请将 UNDRAWN 设为“other”。</translation>
  </message>
  <message>
   <source>The reference has nothing labelled {classes}, so the map can only be wrong there. This lowers mIoU and kappa, and flatters the other classes' user's accuracy.</source>
   <translation>参考数据中没有标注为 {classes} 的内容，因此地图在那里只可能出错。这会降低 mIoU 和 Kappa，并使其他类别的用户精度偏高。</translation>
  </message>
  <message>
   <source>The same for the model to improve</source>
   <translation>待改进模型的同一指标</translation>
  </message>
  <message>
   <source>The same with a chart.</source>
   <translation>同样的内容，附有图表。</translation>
  </message>
  <message>
   <source>The scores of each class and the confusion matrix.</source>
   <translation>各类别的评分和混淆矩阵。</translation>
  </message>
  <message>
   <source>The sheets lie so far apart that their map would be nearly all empty; the farthest is {path}. Check its CRS, or map it by itself.</source>
   <translation>各图幅相距太远，合成的地图几乎全空；最远的是 {path}。请检查其坐标系，或单独制图。</translation>
  </message>
  <message>
   <source>The side of each square.</source>
   <translation>每个正方形的边长。</translation>
  </message>
  <message>
   <source>The trained model.</source>
   <translation>训练好的模型。</translation>
  </message>
  <message>
   <source>The training labels cover the whole map, so nothing is left to sample.</source>
   <translation>训练标注覆盖了整幅地图，没有可抽样的区域。</translation>
  </message>
  <message>
   <source>The two maps have no class in common: {classes}.</source>
   <translation>两幅地图没有共同的类别：{classes}。</translation>
  </message>
  <message>
   <source>The two maps have no data on the same ground.</source>
   <translation>两幅地图在同一区域上没有数据。</translation>
  </message>
  <message>
   <source>The validation labels cover all the training labels.</source>
   <translation>验证标注覆盖了全部训练标注。</translation>
  </message>
  <message>
   <source>The values of {first} and {other} are of different ranges, so they are not sheets of one image.</source>
   <translation>{first} 与 {other} 的数值范围不同，因此不是同一影像的图幅。</translation>
  </message>
  <message>
   <source>The values of {path} have another range than the training imagery's, and are multiplied by {factor}.</source>
   <translation>{path} 的数值范围与训练影像不同，将乘以 {factor}。</translation>
  </message>
  <message>
   <source>The values of {path} reach {found}, but those of the training imagery reach {expected}. Rescale it to that range (Raster ► Conversion ► Translate, with -scale), or train a model on imagery of its kind.</source>
   <translation>{path} 的值达到 {found}，而训练影像的值达到 {expected}。请将其缩放到该范围（栅格 ► 转换 ► 转换格式，使用 -scale），或用同类影像训练模型。</translation>
  </message>
  <message>
   <source>The values that mask, such as 2,4. By default, all but 0.</source>
   <translation>起掩膜作用的值，如 2,4。默认为除 0 以外的全部值。</translation>
  </message>
  <message>
   <source>The view is so wide that only its middle is mapped. Zoom in.</source>
   <translation>视图范围过大，仅对中部制图。请放大。</translation>
  </message>
  <message>
   <source>There are no images in {folder}.</source>
   <translation>{folder} 中没有影像。</translation>
  </message>
  <message>
   <source>There are no labels. Give a label layer or a label raster.</source>
   <translation>没有标注。请提供标注图层或标注栅格。</translation>
  </message>
  <message>
   <source>There is no image to train on.</source>
   <translation>没有可供训练的影像。</translation>
  </message>
  <message>
   <source>There is no model file at {path}.</source>
   <translation>{path} 处没有模型文件。</translation>
  </message>
  <message>
   <source>There is no unlabelled place at which the model is in doubt.</source>
   <translation>没有模型不确定的未标注位置。</translation>
  </message>
  <message>
   <source>There is no way from the CRS {source} to {target}.</source>
   <translation>无法从坐标参照系 {source} 转换到 {target}。</translation>
  </message>
  <message>
   <source>There was time to read only a random {percent}% of the labelled ground. Raise MINUTES to use more.</source>
   <translation>时间只够随机读取 {percent}% 的已标注区域。增大 MINUTES 可使用更多。</translation>
  </message>
  <message>
   <source>There were too few labels to hold any out, so this model is unscored.</source>
   <translation>标注太少，无法留出，因此该模型未评分。</translation>
  </message>
  <message>
   <source>These are areas as mapped. For estimates with intervals, run &lt;b&gt;Draw sample points&lt;/b&gt; and &lt;b&gt;Assess accuracy&lt;/b&gt; on the change map.</source>
   <translation>这些是制图面积。如需带置信区间的估计，请对变化图运行&lt;b&gt;抽取样本点&lt;/b&gt;和&lt;b&gt;评估精度&lt;/b&gt;。</translation>
  </message>
  <message>
   <source>These classes have too few labels to keep some aside, so they are not scored: {classes}.</source>
   <translation>这些类别的标注太少，无法留出一部分，因此不予评分：{classes}。</translation>
  </message>
  <message>
   <source>These images have no label file: {names}.</source>
   <translation>以下影像没有标注文件：{names}。</translation>
  </message>
  <message>
   <source>These label files have no image, and are not used: {names}.</source>
   <translation>这些标注文件没有对应的影像，未被使用：{names}。</translation>
  </message>
  <message>
   <source>These labels can be trained on. With the default options, that will take about {time} on this CPU.</source>
   <translation>可以用这些标注训练。使用默认选项时，在此 CPU 上约需 {time}。</translation>
  </message>
  <message>
   <source>These scores describe the {count} reference pixels only. They are not a probability sample of the map, so no intervals or areas are estimated.</source>
   <translation>这些得分仅描述 {count} 个参考像元。它们不是地图的概率样本，因此不估计置信区间或面积。</translation>
  </message>
  <message>
   <source>This NVIDIA card or its driver is too old. Set FLAVOUR to “auto”.</source>
   <translation>此 NVIDIA 显卡或其驱动程序过旧。请将 FLAVOUR 设为“auto”。</translation>
  </message>
  <message>
   <source>This is not the accuracy of the map.</source>
   <translation>这不是地图的精度。</translation>
  </message>
  <message>
   <source>This run</source>
   <translation>本次运行</translation>
  </message>
  <message>
   <source>To measure a map's accuracy, run &lt;b&gt;Draw sample points&lt;/b&gt; and &lt;b&gt;Assess accuracy&lt;/b&gt; on it.</source>
   <translation>要测量地图的精度，请对其运行&lt;b&gt;抽取样本点&lt;/b&gt;和&lt;b&gt;评估精度&lt;/b&gt;。</translation>
  </message>
  <message>
   <source>To use the new engine, clear DCAM_PYTHON and the provider's setting.</source>
   <translation>要使用新引擎，请清除 DCAM_PYTHON 和提供程序设置。</translation>
  </message>
  <message>
   <source>Total</source>
   <translation>合计</translation>
  </message>
  <message>
   <source>Tracing centre lines</source>
   <translation>正在提取中心线</translation>
  </message>
  <message>
   <source>Train a model</source>
   <translation>训练模型</translation>
  </message>
  <message>
   <source>Train a model on a folder of pairs</source>
   <translation>用成对文件的文件夹训练模型</translation>
  </message>
  <message>
   <source>Train for this many steps. With the same seed, the result is repeatable.</source>
   <translation>训练指定的步数。种子相同时结果可重复。</translation>
  </message>
  <message>
   <source>Training ground</source>
   <translation>训练地面</translation>
  </message>
  <message>
   <source>Training labels of each class, with everything else veiled.</source>
   <translation>各类别的训练标注，其余部分已遮蔽。</translation>
  </message>
  <message>
   <source>Training on the device {device}.</source>
   <translation>正在设备 {device} 上训练。</translation>
  </message>
  <message>
   <source>Training report</source>
   <translation>训练报告</translation>
  </message>
  <message>
   <source>Training with the default options will take about {time} on this CPU.</source>
   <translation>在此 CPU 上使用默认选项训练约需 {time}。</translation>
  </message>
  <message>
   <source>Training would refuse these labels.</source>
   <translation>训练将拒绝这些标注。</translation>
  </message>
  <message>
   <source>Training's loss is cross-entropy plus Dice, on altered crops.</source>
   <translation>训练损失为交叉熵加 Dice，基于增强后的裁片。</translation>
  </message>
  <message>
   <source>Training: step {step}, {left} left</source>
   <translation>正在训练：第 {step} 步，剩余 {left}</translation>
  </message>
  <message>
   <source>Trains a model on an image and its labels, and maps the image with it. Ten polygons or twenty clicks a class are a good start.
The DCAM panel, in the Raster menu, shows the map while you draw.</source>
   <translation>用影像及其标注训练模型，并用它为该影像制图。每个类别十个多边形或二十次点选即可起步。
“栅格”菜单中的 DCAM 面板可在绘制时显示地图。</translation>
  </message>
  <message>
   <source>Trains a model on your labels, and maps the whole image.</source>
   <translation>用您的标注训练模型，并为整幅影像制图。</translation>
  </message>
  <message>
   <source>Trains a network on an image and its labels. Draw examples of each class, and of “other” ground; you need not draw everything.
Ten polygons or twenty clicks a class are a good start. Look at the samples of each class in the report before you trust the model.</source>
   <translation>用影像及其标注训练网络。请为每个类别以及“other”地面绘制样例；无需全部绘制。
每个类别十个多边形或二十次点选即可作为良好的起点。在信任模型之前，请查看报告中各类别的样例。</translation>
  </message>
  <message>
   <source>Trains a network on images that each have a label raster. In a folder of its own, a label file has the name of its image. In the same folder, its name adds _labels, _class, _mask or _gt.</source>
   <translation>用各自带有标注栅格的影像训练网络。位于单独文件夹时，标注文件与影像同名；位于同一文件夹时，文件名需加上 _labels、_class、_mask 或 _gt。</translation>
  </message>
  <message>
   <source>True areas in hectares, as mapped. For estimates with intervals, run &lt;b&gt;Draw sample points&lt;/b&gt; and &lt;b&gt;Assess accuracy&lt;/b&gt;.</source>
   <translation>制图所得的真实面积（公顷）。如需带置信区间的估计，请运行&lt;b&gt;抽取样本点&lt;/b&gt;和&lt;b&gt;评估精度&lt;/b&gt;。</translation>
  </message>
  <message>
   <source>Turns a class raster into valid polygons without gaps or overlaps, with their class and true area. Can also square off buildings and trace the centre lines of roads.</source>
   <translation>将类别栅格转换为无缝隙、无重叠的有效多边形，带有类别和真实面积。还可对建筑物进行直角化并提取道路中心线。</translation>
  </message>
  <message>
   <source>Two objects match if they share half of their union. This takes each reference polygon to outline one whole object.</source>
   <translation>两个对象的交集达到并集的一半即视为匹配。这里假定每个参考多边形勾勒一个完整对象。</translation>
  </message>
  <message>
   <source>Uncertain ground differs between the maps, but they are too unsure of it to call that change.</source>
   <translation>不确定的地面在两幅地图中不同，但把握不足以称之为变化。</translation>
  </message>
  <message>
   <source>Undrawn ground would become “other”, but the code 0 is in use and has no name. Name the classes with a legend.</source>
   <translation>未绘制的地面将成为“other”，但代码 0 已被使用且没有名称。请用图例为类别命名。</translation>
  </message>
  <message>
   <source>Unpacking the bundle</source>
   <translation>正在解压离线包</translation>
  </message>
  <message>
   <source>User's accuracy</source>
   <translation>用户精度</translation>
  </message>
  <message>
   <source>Validation labels</source>
   <translation>验证标注</translation>
  </message>
  <message>
   <source>Value</source>
   <translation>值</translation>
  </message>
  <message>
   <source>Values to classes</source>
   <translation>值到类别的映射</translation>
  </message>
  <message>
   <source>Vectorize</source>
   <translation>矢量化</translation>
  </message>
  <message>
   <source>Vegetation</source>
   <translation>植被</translation>
  </message>
  <message>
   <source>Vegetation labels</source>
   <translation>植被标注</translation>
  </message>
  <message>
   <source>Waiting for a worker: the Dask cluster at {address} has none.</source>
   <translation>正在等待工作进程：位于 {address} 的 Dask 集群没有工作进程。</translation>
  </message>
  <message>
   <source>Water</source>
   <translation>水体</translation>
  </message>
  <message>
   <source>Water labels</source>
   <translation>水体标注</translation>
  </message>
  <message>
   <source>What lies at the middle of the ring? Press its key, or click its class.</source>
   <translation>圆环中心是什么？请按对应的键，或点击其类别。</translation>
  </message>
  <message>
   <source>What to fetch of a web layer. By default, the extent of the labels.</source>
   <translation>要获取的网络图层范围。默认为标注的范围。</translation>
  </message>
  <message>
   <source>What training would make of the labels.</source>
   <translation>训练将如何解读这些标注。</translation>
  </message>
  <message>
   <source>Where it is unsure</source>
   <translation>不确定之处</translation>
  </message>
  <message>
   <source>Where the map is right and wrong.</source>
   <translation>地图正确和错误的位置。</translation>
  </message>
  <message>
   <source>Where the map is wrong, paint and make it again.</source>
   <translation>请在地图有误之处绘制，然后重新生成。</translation>
  </message>
  <message>
   <source>Where zones overlap, the sum counts that ground more than once.</source>
   <translation>分区重叠处的地面在合计中会被重复计算。</translation>
  </message>
  <message>
   <source>Whether the engine works</source>
   <translation>引擎是否可用</translation>
  </message>
  <message>
   <source>With no field, the layer's name is the class.</source>
   <translation>不选字段时，以图层名称作为类别。</translation>
  </message>
  <message>
   <source>Without the confidence of both maps, their mistakes count as change. Ask “Segment an image” for CONFIDENCE, and give it here.</source>
   <translation>缺少两幅地图的置信度时，其错误也会被算作变化。请在“分割影像”中输出 CONFIDENCE，并在此提供。</translation>
  </message>
  <message>
   <source>Writes a model as an ONNX file that follows the convention of the Deepness plugin.</source>
   <translation>将模型写为符合 Deepness 插件约定的 ONNX 文件。</translation>
  </message>
  <message>
   <source>Writing the bundle</source>
   <translation>正在写入离线包</translation>
  </message>
  <message>
   <source>Writing the change map</source>
   <translation>正在写入变化图</translation>
  </message>
  <message>
   <source>Your answers are kept.</source>
   <translation>您的回答会被保留。</translation>
  </message>
  <message>
   <source>Your classes</source>
   <translation>您的类别</translation>
  </message>
  <message>
   <source>Zone</source>
   <translation>分区</translation>
  </message>
  <message>
   <source>Zones</source>
   <translation>分区</translation>
  </message>
  <message>
   <source>about {share}%</source>
   <translation>约 {share}%</translation>
  </message>
  <message>
   <source>auto installs CUDA support if there is an NVIDIA card that can use it.</source>
   <translation>如果有可用的 NVIDIA 显卡，auto 会安装 CUDA 支持。</translation>
  </message>
  <message>
   <source>auto takes a GPU if one works, and otherwise the CPU.</source>
   <translation>auto 在 GPU 可用时使用 GPU，否则使用 CPU。</translation>
  </message>
  <message>
   <source>changed</source>
   <translation>已变化</translation>
  </message>
  <message>
   <source>dcam has a colour and a grey encoder. The others are variants for comparison.</source>
   <translation>dcam 具有彩色和灰度两个编码器。其他选项是用于比较的变体。</translation>
  </message>
  <message>
   <source>fast suits a laptop; accurate needs a GPU or a long run; paper is the published network, from scratch.</source>
   <translation>fast 适合笔记本电脑；accurate 需要 GPU 或长时间运行；paper 是论文中的网络，从头训练。</translation>
  </message>
  <message>
   <source>hold-out</source>
   <translation>留出</translation>
  </message>
  <message>
   <source>left out</source>
   <translation>已排除</translation>
  </message>
  <message>
   <source>mIoU on the labels (not the accuracy of the map)</source>
   <translation>标注上的 mIoU（并非地图精度）</translation>
  </message>
  <message>
   <source>map units</source>
   <translation>地图单位</translation>
  </message>
  <message>
   <source>min</source>
   <translation>分钟</translation>
  </message>
  <message>
   <source>no change</source>
   <translation>无变化</translation>
  </message>
  <message>
   <source>of a map of this imagery should be right</source>
   <translation>此类影像的地图预计正确的比例</translation>
  </message>
  <message>
   <source>right</source>
   <translation>正确</translation>
  </message>
  <message>
   <source>the server's answer is not a whole picture. {text}</source>
   <translation>服务器的响应不是完整的图片。{text}</translation>
  </message>
  <message>
   <source>too scarce to hold out</source>
   <translation>太少，无法留出</translation>
  </message>
  <message>
   <source>training</source>
   <translation>训练</translation>
  </message>
  <message>
   <source>uncertain</source>
   <translation>不确定</translation>
  </message>
  <message>
   <source>unchanged</source>
   <translation>未变化</translation>
  </message>
  <message>
   <source>unknown: it is ignored, and the classes cover all the ground. other: everything of interest is drawn. auto: like unknown, but refuses labels whose classes cannot cover the ground.</source>
   <translation>unknown：忽略该地面，且各类别覆盖全部地面。other：所有关注对象均已绘制。auto：同 unknown，但会拒绝类别无法覆盖地面的标注。</translation>
  </message>
  <message>
   <source>unscored</source>
   <translation>未评分</translation>
  </message>
  <message>
   <source>wrong</source>
   <translation>错误</translation>
  </message>
  <message>
   <source>{count} bands</source>
   <translation>{count} 个波段</translation>
  </message>
  <message>
   <source>{count} curved geometries were cut into straight segments.</source>
   <translation>{count} 个曲线几何已分为直线段。</translation>
  </message>
  <message>
   <source>{count} features have no class and were skipped.</source>
   <translation>{count} 个要素没有类别，已跳过。</translation>
  </message>
  <message>
   <source>{count} features have no geometry and were skipped.</source>
   <translation>{count} 个要素没有几何，已跳过。</translation>
  </message>
  <message>
   <source>{count} features lie off the image.</source>
   <translation>{count} 个要素位于影像之外。</translation>
  </message>
  <message>
   <source>{count} invalid geometries were repaired.</source>
   <translation>已修复 {count} 个无效几何。</translation>
  </message>
  <message>
   <source>{count} labelled pixels lack band {band}.</source>
   <translation>{count} 个已标注像元缺少波段 {band}。</translation>
  </message>
  <message>
   <source>{count} labelled pixels lie on no-data and were left out.</source>
   <translation>{count} 个已标注像元位于无数据区，已排除。</translation>
  </message>
  <message>
   <source>{count} lines were widened.</source>
   <translation>已加宽 {count} 条线。</translation>
  </message>
  <message>
   <source>{count} pixels lack band {band}, and are no-data.</source>
   <translation>{count} 个像元缺少波段 {band}，记为无数据。</translation>
  </message>
  <message>
   <source>{count} pixels lie under features of different classes.</source>
   <translation>{count} 个像元被不同类别的要素覆盖。</translation>
  </message>
  <message>
   <source>{count} points were made into small discs.</source>
   <translation>{count} 个点已转为小圆。</translation>
  </message>
  <message>
   <source>{count} polygons hold no pixel's centre, so each labels the pixel that it lies in.</source>
   <translation>{count} 个多边形不含任何像元中心，因此各自标注其所在的像元。</translation>
  </message>
  <message>
   <source>{count} reference pixels lay on the model's training labels and were left out.</source>
   <translation>{count} 个参考像元位于模型的训练标注上，已被排除。</translation>
  </message>
  <message>
   <source>{count} reference pixels lie on the training labels and were left out.</source>
   <translation>{count} 个参考像元位于训练标注上，已排除。</translation>
  </message>
  <message>
   <source>{count} steps</source>
   <translation>{count} 步</translation>
  </message>
  <message>
   <source>{count} steps on {device} · weights of step {step}</source>
   <translation>在 {device} 上训练 {count} 步 · 第 {step} 步的权重</translation>
  </message>
  <message>
   <source>{count} zones have no area and were skipped.</source>
   <translation>{count} 个分区没有面积，已跳过。</translation>
  </message>
  <message>
   <source>{crs} is not a known CRS.</source>
   <translation>{crs} 不是已知的坐标系。</translation>
  </message>
  <message>
   <source>{first} and {other} look like two bands of one image. Give further bands as MORE_BANDS. MORE_INPUTS is for further images; if these are two dates of one band, put the year in their names.</source>
   <translation>{first} 和 {other} 像是同一影像的两个波段。请将附加波段填入 MORE_BANDS。MORE_INPUTS 用于更多影像；如果它们是同一波段的两个时相，请在文件名中加上年份。</translation>
  </message>
  <message>
   <source>{first} has {count} bands but {other} has {other_count}. Choose some with BANDS or, if these are further bands of one image, give them as MORE_BANDS.</source>
   <translation>{first} 有 {count} 个波段，而 {other} 有 {other_count} 个。请用 BANDS 选择波段；如果它们是同一影像的附加波段，请填入 MORE_BANDS。</translation>
  </message>
  <message>
   <source>{folder} is not a folder.</source>
   <translation>{folder} 不是文件夹。</translation>
  </message>
  <message>
   <source>{folder} must hold one file with the name of each image, but does not for: {names}.</source>
   <translation>{folder} 中必须为每幅影像各有一个同名文件，但以下影像不符合：{names}。</translation>
  </message>
  <message>
   <source>{image} has an EXIF rotation, so {labels} may have been drawn on a turned picture. Save the image without that rotation, turned as the labels are.</source>
   <translation>{image} 带有 EXIF 旋转，{labels} 可能是在旋转后的图片上绘制的。请去掉该旋转，按标注的方向重新保存影像。</translation>
  </message>
  <message>
   <source>{image} has more than one label file: {names}.</source>
   <translation>{image} 有多个标注文件：{names}。</translation>
  </message>
  <message>
   <source>{image} in colour</source>
   <translation>{image}（彩色）</translation>
  </message>
  <message>
   <source>{layer} has more than {limit} shapes on the image, which is too many to paint in. Give it to “Make a map from labels” in the toolbox.</source>
   <translation>{layer} 在影像上有超过 {limit} 个图形，数量过多，无法在其中绘制。请在工具箱中将其用于“由标注生成地图”。</translation>
  </message>
  <message>
   <source>{layer} has no field “{field}”. Its fields are: {fields}.</source>
   <translation>{layer} 没有字段“{field}”。其字段有：{fields}。</translation>
  </message>
  <message>
   <source>{layer} has no polygons.</source>
   <translation>{layer} 没有多边形。</translation>
  </message>
  <message>
   <source>{layer} has unsaved edits, and is stored in {path}. Save or discard them first.</source>
   <translation>{layer} 有未保存的编辑，且存储在 {path} 中。请先保存或放弃这些编辑。</translation>
  </message>
  <message>
   <source>{layer} is a web layer, which has no size of its own. Give EXTENT and RESOLUTION.</source>
   <translation>{layer} 是网络图层，没有固定大小。请提供 EXTENT 和 RESOLUTION。</translation>
  </message>
  <message>
   <source>{megapixels} megapixels: roughly {time} on this CPU, and up to {size} MB of disk.</source>
   <translation>{megapixels} 百万像元：在此 CPU 上约需 {time}，最多占用 {size} MB 磁盘空间。</translation>
  </message>
  <message>
   <source>{missing} of the {count} points have no class yet.</source>
   <translation>{count} 个点中有 {missing} 个尚无类别。</translation>
  </message>
  <message>
   <source>{name} must be 0 or more, not {value}.</source>
   <translation>{name} 必须大于或等于 0，而不是 {value}。</translation>
  </message>
  <message>
   <source>{name} must be above 0, not {value}.</source>
   <translation>{name} 必须大于 0，而不是 {value}。</translation>
  </message>
  <message>
   <source>{name} must be whole numbers such as 1,2,3, not {value}.</source>
   <translation>{name} 必须是 1,2,3 这样的整数，而不是 {value}。</translation>
  </message>
  <message>
   <source>{other} and {image} differ in size, and there is no georeference to align them.</source>
   <translation>{other} 与 {image} 大小不同，且没有可用于对齐的地理参考。</translation>
  </message>
  <message>
   <source>{other} does not overlap {image}. Check that the CRS of each is right.</source>
   <translation>{other} 与 {image} 不重叠。请检查二者的坐标参照系是否正确。</translation>
  </message>
  <message>
   <source>{path} cannot be placed beside the other sheets. Check its georeference and CRS.</source>
   <translation>无法将 {path} 与其他图幅拼接。请检查其地理参考和坐标系。</translation>
  </message>
  <message>
   <source>{path} does not hold the weights of {encoder}: {cause}</source>
   <translation>{path} 不含 {encoder} 的权重：{cause}</translation>
  </message>
  <message>
   <source>{path} exists, and may hold labels. Choose another name.</source>
   <translation>{path} 已存在，且可能含有标注。请选择其他名称。</translation>
  </message>
  <message>
   <source>{path} has a layer “{layer}” that DCAM did not write. Choose another name.</source>
   <translation>{path} 中的图层“{layer}”不是 DCAM 写入的。请选择其他名称。</translation>
  </message>
  <message>
   <source>{path} has no CRS, so its units are taken to be metres.</source>
   <translation>{path} 没有坐标系，因此其单位按米计。</translation>
  </message>
  <message>
   <source>{path} has no class named “{name}”.</source>
   <translation>{path} 没有名为“{name}”的类别。</translation>
  </message>
  <message>
   <source>{path} has no valid pixels to classify.</source>
   <translation>{path} 没有可分类的有效像元。</translation>
  </message>
  <message>
   <source>{path} has no valid pixels to classify: they lack band {band}.</source>
   <translation>{path} 没有可分类的有效像元：它们缺少波段 {band}。</translation>
  </message>
  <message>
   <source>{path} has pixels of {own} m, too coarse to read at {resolution} m. Use finer imagery, train a model on this imagery, or set RESOLUTION to {own}.</source>
   <translation>{path} 的像元为 {own} 米，过于粗糙，无法按 {resolution} 米读取。请使用更精细的影像、用此影像训练模型，或将 RESOLUTION 设为 {own}。</translation>
  </message>
  <message>
   <source>{path} has the newer model format {version}. Upgrade the plugin to open it.</source>
   <translation>{path} 使用了较新的模型格式 {version}。请升级插件后再打开。</translation>
  </message>
  <message>
   <source>{path} has {count} bands, so bands {bands} cannot be read. Set BANDS.</source>
   <translation>{path} 有 {count} 个波段，无法读取波段 {bands}。请设置 BANDS。</translation>
  </message>
  <message>
   <source>{path} has {count} bands, so it is not a class raster.</source>
   <translation>{path} 有 {count} 个波段，因此不是类别栅格。</translation>
  </message>
  <message>
   <source>{path} holds complex numbers, not an image.</source>
   <translation>{path} 包含的是复数，而不是影像。</translation>
  </message>
  <message>
   <source>{path} holds several rasters. Give one of these, and any others as MORE_BANDS: {names}.</source>
   <translation>{path} 含有多个栅格。请指定其中之一，其余可填入 MORE_BANDS：{names}。</translation>
  </message>
  <message>
   <source>{path} holds values that are not among the classes that it lists.</source>
   <translation>{path} 含有不在其所列类别中的值。</translation>
  </message>
  <message>
   <source>{path} holds {count} answered sample points, which would be lost. Choose another name.</source>
   <translation>{path} 含有 {count} 个已填写的样本点，它们将会丢失。请选择其他名称。</translation>
  </message>
  <message>
   <source>{path} is missing or is of another map, so objects that touch are not parted. Keep it beside the map.</source>
   <translation>{path} 缺失或属于另一幅地图，因此相连的对象不会被分开。请将其与地图放在一起。</translation>
  </message>
  <message>
   <source>{path} is not a .safetensors file.</source>
   <translation>{path} 不是 .safetensors 文件。</translation>
  </message>
  <message>
   <source>{path} is not a DCAM model.</source>
   <translation>{path} 不是 DCAM 模型。</translation>
  </message>
  <message>
   <source>{path} is not a class raster: it needs whole numbers from 0 to {limit}.</source>
   <translation>{path} 不是类别栅格：其值必须是 0 到 {limit} 的整数。</translation>
  </message>
  <message>
   <source>{path} is not a whole DCAM bundle: {cause}</source>
   <translation>{path} 不是完整的 DCAM 离线包：{cause}</translation>
  </message>
  <message>
   <source>{path} is not an ONNX segmentation model in Deepness's convention: {cause}</source>
   <translation>{path} 不是符合 Deepness 约定的 ONNX 分割模型：{cause}</translation>
  </message>
  <message>
   <source>{path} is not the confidence of this map: it needs one band on the same grid.</source>
   <translation>{path} 不是该地图的置信度：它必须是同一格网上的单波段栅格。</translation>
  </message>
  <message>
   <source>{path} is open, in QGIS or another program, or may not be changed. Remove its layer from the project, or choose another name.</source>
   <translation>{path} 已在 QGIS 或其他程序中打开，或不允许修改。请从工程中移除其图层，或另选名称。</translation>
  </message>
  <message>
   <source>{path} or the model changed or vanished during the run.</source>
   <translation>{path} 或模型在运行期间被更改或消失。</translation>
  </message>
  <message>
   <source>{path} was made for {theirs}, and this machine is {ours}.</source>
   <translation>{path} 是为 {theirs} 制作的，而此计算机是 {ours}。</translation>
  </message>
  <message>
   <source>{path} would share its .prj or .dbf with {other}. Choose another name.</source>
   <translation>{path} 将与 {other} 共用 .prj 或 .dbf。请选择其他名称。</translation>
  </message>
  <message>
   <source>{share} of the map is right, by {count} random points.</source>
   <translation>根据 {count} 个随机点，地图有 {share} 是正确的。</translation>
  </message>
  <message>
   <source>{share} of this ground is unlike anything that the model was trained on. Click a few examples of each class here, and train with this model as BASE_MODEL.</source>
   <translation>此区域有 {share} 与模型的训练数据均不相似。请在此处为每个类别点选几个样本，并以此模型作为 BASE_MODEL 进行训练。</translation>
  </message>
  <message>
   <source>{share}% of the map lies under the training labels. It was not sampled, and counts as it is mapped.</source>
   <translation>地图的 {share}% 位于训练标注之下。该部分未抽样，按制图结果计入。</translation>
  </message>
  <message>
   <source>{subject} has {count} {unit}; the limit is {limit}.</source>
   <translation>{subject} 有 {count} {unit}；上限为 {limit}。</translation>
  </message>
  <message>
   <source>“Select an object” needs {name}, which could not be downloaded ({cause}). The other tools work without it.</source>
   <translation>“选择对象”需要 {name}，但下载失败（{cause}）。其他工具不受影响。</translation>
  </message>
 </context>
</TS>