<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="es">
 <!-- Model-translated; no native speaker has reviewed it. -->
 <context>
  <name>DCAM</name>
  <message>
   <source>1 Label</source>
   <translation>1 Etiquetar</translation>
  </message>
  <message>
   <source>2 Train</source>
   <translation>2 Entrenar</translation>
  </message>
  <message>
   <source>3 Map</source>
   <translation>3 Cartografiar</translation>
  </message>
  <message>
   <source>4 Assess</source>
   <translation>4 Evaluar</translation>
  </message>
  <message>
   <source>A .dcam file, or an ONNX segmentation model made for Deepness.</source>
   <translation>Un archivo .dcam o un modelo de segmentación ONNX hecho para Deepness.</translation>
  </message>
  <message>
   <source>A GeoPackage with a layer for each class that has none above, but for “other”.</source>
   <translation>Un GeoPackage con una capa para cada clase que no tenga una arriba, salvo «other».</translation>
  </message>
  <message>
   <source>A border that has moved by no more than this is no change.</source>
   <translation>Un borde que no se ha desplazado más que esto no es un cambio.</translation>
  </message>
  <message>
   <source>A box around each problem.</source>
   <translation>Un recuadro alrededor de cada problema.</translation>
  </message>
  <message>
   <source>A bundle needs the action “install”.</source>
   <translation>Un paquete sin conexión necesita la acción «install».</translation>
  </message>
  <message>
   <source>A cap on the whole run, which training fills. By default the length suits the labels and the device.</source>
   <translation>Límite para toda la ejecución, que el entrenamiento agota. Por defecto, la duración se adapta a las etiquetas y al dispositivo.</translation>
  </message>
  <message>
   <source>A file could not be read or written: {cause}</source>
   <translation>No se pudo leer o escribir un archivo: {cause}</translation>
  </message>
  <message>
   <source>A folder of pairs takes no further images, bands, mask or labels.</source>
   <translation>Una carpeta de pares no admite más imágenes, bandas, máscara ni etiquetas.</translation>
  </message>
  <message>
   <source>A model, report or table cannot replace {path}. Choose another name.</source>
   <translation>Un modelo, un informe o una tabla no puede reemplazar {path}. Elija otro nombre.</translation>
  </message>
  <message>
   <source>A network of lines that meet at junctions, with widths.</source>
   <translation>Una red de líneas que se unen en los cruces, con sus anchuras.</translation>
  </message>
  <message>
   <source>A new GeoPackage. An existing file is never replaced.</source>
   <translation>Un GeoPackage nuevo. Nunca se reemplaza un archivo existente.</translation>
  </message>
  <message>
   <source>A raster of class codes, such as “Segment an image” writes.</source>
   <translation>Un ráster de códigos de clase, como el que escribe «Segmentar una imagen».</translation>
  </message>
  <message>
   <source>A raster that marks pixels as no-data, such as clouds. It may be the image itself, if one of its bands is a mask.</source>
   <translation>Un ráster que marca píxeles como sin datos, por ejemplo las nubes. Puede ser la propia imagen, si una de sus bandas es una máscara.</translation>
  </message>
  <message>
   <source>A row for each zone and class.</source>
   <translation>Una fila por zona y clase.</translation>
  </message>
  <message>
   <source>A table with the columns value, class and optionally color. A value is a number, a text or #RRGGBB. The class “unlabelled” is ignored.</source>
   <translation>Una tabla con las columnas value, class y, opcionalmente, color. Un valor es un número, un texto o #RRGGBB. La clase «unlabelled» se ignora.</translation>
  </message>
  <message>
   <source>A worker sees another model or image at the same path. They must be shared.</source>
   <translation>Un trabajador ve otro modelo u otra imagen en la misma ruta. Deben estar compartidos.</translation>
  </message>
  <message>
   <source>Accuracy</source>
   <translation>Exactitud</translation>
  </message>
  <message>
   <source>Accuracy statement</source>
   <translation>Declaración de exactitud</translation>
  </message>
  <message>
   <source>Action</source>
   <translation>Acción</translation>
  </message>
  <message>
   <source>Add a class</source>
   <translation>Añadir una clase</translation>
  </message>
  <message>
   <source>Add a class first.</source>
   <translation>Añada primero una clase.</translation>
  </message>
  <message>
   <source>Add a class: type its name, then Enter</source>
   <translation>Nueva clase: escriba su nombre y pulse Intro</translation>
  </message>
  <message>
   <source>Add an image to the project first.</source>
   <translation>Añada primero una imagen al proyecto.</translation>
  </message>
  <message>
   <source>After (columns)</source>
   <translation>Después (columnas)</translation>
  </message>
  <message>
   <source>Agreement with your labels</source>
   <translation>Concordancia con sus etiquetas</translation>
  </message>
  <message>
   <source>All {count} reference pixels lie on the model's training labels, so they cannot score it. Use other reference data, such as “Draw sample points” gives.</source>
   <translation>Los {count} píxeles de referencia están sobre las etiquetas de entrenamiento, por lo que no sirven para evaluar el modelo. Use otros datos, como los de «Extraer puntos de muestreo».</translation>
  </message>
  <message>
   <source>An address such as tls://host:8786. Its workers must see the image and the model at the same paths.</source>
   <translation>Una dirección como tls://host:8786. Sus trabajadores deben ver la imagen y el modelo en las mismas rutas.</translation>
  </message>
  <message>
   <source>An estimate from {count} labelled pixels, which can be fifteen points out. It knows nothing of ground that fits none of your classes.</source>
   <translation>Una estimación a partir de {count} píxeles etiquetados, que puede errar en quince puntos. No sabe nada del terreno que no encaja en ninguna de sus clases.</translation>
  </message>
  <message>
   <source>Another image, or other labels.</source>
   <translation>Otra imagen u otras etiquetas.</translation>
  </message>
  <message>
   <source>Another run is already writing {path}.</source>
   <translation>Otra ejecución ya está escribiendo {path}.</translation>
  </message>
  <message>
   <source>Another seed gives another random choice.</source>
   <translation>Otra semilla da otra elección aleatoria.</translation>
  </message>
  <message>
   <source>Architecture</source>
   <translation>Arquitectura</translation>
  </message>
  <message>
   <source>Area</source>
   <translation>Área</translation>
  </message>
  <message>
   <source>Area ({unit})</source>
   <translation>Superficie ({unit})</translation>
  </message>
  <message>
   <source>Areas by class</source>
   <translation>Superficies por clase</translation>
  </message>
  <message>
   <source>Areas in {unit}, with 95% intervals</source>
   <translation>Superficies en {unit}, con intervalos del 95 %</translation>
  </message>
  <message>
   <source>Assess accuracy</source>
   <translation>Evaluar la exactitud</translation>
  </message>
  <message>
   <source>Average over mirror images</source>
   <translation>Promediar con imágenes reflejadas</translation>
  </message>
  <message>
   <source>Back to painting</source>
   <translation>Volver a pintar</translation>
  </message>
  <message>
   <source>Backspace</source>
   <translation>Retroceso</translation>
  </message>
  <message>
   <source>Band files or a height model of the same ground.</source>
   <translation>Archivos de bandas o un modelo de alturas del mismo terreno.</translation>
  </message>
  <message>
   <source>Band numbers such as 1,2,3, which count on through the further bands. By default, those of the model, or all but alpha.</source>
   <translation>Números de banda como 1,2,3, que siguen contando en las bandas adicionales. Por defecto, las del modelo, o todas menos alfa.</translation>
  </message>
  <message>
   <source>Band {band} has no value anywhere, and is left out.</source>
   <translation>La banda {band} no tiene ningún valor y se omite.</translation>
  </message>
  <message>
   <source>Band {band} of {path} holds values around {found}, but the model was trained on values around {expected}. Check the order of the bands, and their units.</source>
   <translation>La banda {band} de {path} tiene valores cercanos a {found}, pero el modelo se entrenó con valores cercanos a {expected}. Compruebe el orden de las bandas y sus unidades.</translation>
  </message>
  <message>
   <source>Bands</source>
   <translation>Bandas</translation>
  </message>
  <message>
   <source>Bare numbers ({numbers}) cannot be matched with class names ({names}). Give a legend that names the numbers.</source>
   <translation>Los números sin nombre ({numbers}) no se pueden emparejar con nombres de clase ({names}). Indique una leyenda que nombre los números.</translation>
  </message>
  <message>
   <source>Before (rows)</source>
   <translation>Antes (filas)</translation>
  </message>
  <message>
   <source>Brush</source>
   <translation>Pincel</translation>
  </message>
  <message>
   <source>Brush size</source>
   <translation>Tamaño del pincel</translation>
  </message>
  <message>
   <source>Building labels</source>
   <translation>Etiquetas de edificios</translation>
  </message>
  <message>
   <source>Building outlines</source>
   <translation>Contornos de edificios</translation>
  </message>
  <message>
   <source>Buildings</source>
   <translation>Edificios</translation>
  </message>
  <message>
   <source>Buildings with straight walls and square corners.</source>
   <translation>Edificios con paredes rectas y esquinas en ángulo recto.</translation>
  </message>
  <message>
   <source>Bundle for other machines</source>
   <translation>Paquete sin conexión para otros equipos</translation>
  </message>
  <message>
   <source>By default one called “name”, or else the zones are numbered.</source>
   <translation>Por defecto, uno llamado «name»; si no, las zonas se numeran.</translation>
  </message>
  <message>
   <source>By default, the same as for the labels.</source>
   <translation>Por defecto, el mismo que el de las etiquetas.</translation>
  </message>
  <message>
   <source>By their georeference, these label files do not lie on their images: {names}.</source>
   <translation>Según su georreferencia, estos archivos de etiquetas no caen sobre sus imágenes: {names}.</translation>
  </message>
  <message>
   <source>Cancel</source>
   <translation>Cancelar</translation>
  </message>
  <message>
   <source>Canceled.</source>
   <translation>Cancelado.</translation>
  </message>
  <message>
   <source>Cannot add a layer to the GeoPackage {path}, which is left as it was. Is another program writing it, or is the disk full? {cause}</source>
   <translation>No se puede añadir una capa al GeoPackage {path}, que queda como estaba. ¿Lo está escribiendo otro programa o está lleno el disco? {cause}</translation>
  </message>
  <message>
   <source>Cannot read the layer given as {name}.</source>
   <translation>No se puede leer la capa indicada como {name}.</translation>
  </message>
  <message>
   <source>Cannot read {path}: it is missing, damaged or not a raster.</source>
   <translation>No se puede leer {path}: falta, está dañado o no es un ráster.</translation>
  </message>
  <message>
   <source>Cannot read {path}: {cause}</source>
   <translation>No se puede leer {path}: {cause}</translation>
  </message>
  <message>
   <source>Cannot start {python}: {cause}. Run dcam:setup.</source>
   <translation>No se puede iniciar {python}: {cause}. Ejecute dcam:setup.</translation>
  </message>
  <message>
   <source>Cannot write {path}: its name must end in one of {suffixes}.</source>
   <translation>No se puede escribir {path}: su nombre debe terminar en {suffixes}.</translation>
  </message>
  <message>
   <source>Cannot write {path}: {cause}</source>
   <translation>No se puede escribir {path}: {cause}</translation>
  </message>
  <message>
   <source>Cannot write {path}; is the disk full? {cause}</source>
   <translation>No se puede escribir {path}; ¿está lleno el disco? {cause}</translation>
  </message>
  <message>
   <source>Change</source>
   <translation>Cambio</translation>
  </message>
  <message>
   <source>Changed ground</source>
   <translation>Terreno cambiado</translation>
  </message>
  <message>
   <source>Change…</source>
   <translation>Cambiar…</translation>
  </message>
  <message>
   <source>Check labels</source>
   <translation>Comprobar etiquetas</translation>
  </message>
  <message>
   <source>Check the engine, or install a new one.</source>
   <translation>Comprobar el motor o instalar uno nuevo.</translation>
  </message>
  <message>
   <source>Check the map</source>
   <translation>Comprobar el mapa</translation>
  </message>
  <message>
   <source>Checking the engine</source>
   <translation>Comprobando el motor</translation>
  </message>
  <message>
   <source>Choosing the packages</source>
   <translation>Eligiendo los paquetes</translation>
  </message>
  <message>
   <source>Class</source>
   <translation>Clase</translation>
  </message>
  <message>
   <source>Class codes run from 0 to {limit}, but the labels hold {values}. Give these a class, or the class “unlabelled”, in a legend.</source>
   <translation>Los códigos de clase van de 0 a {limit}, pero las etiquetas contienen {values}. Asígneles una clase, o la clase «unlabelled», en una leyenda.</translation>
  </message>
  <message>
   <source>Class field</source>
   <translation>Campo de clase</translation>
  </message>
  <message>
   <source>Class field of the validation labels</source>
   <translation>Campo de clase de las etiquetas de validación</translation>
  </message>
  <message>
   <source>Class numbers or colours, on any grid, in place of the label layer.</source>
   <translation>Números o colores de clase, en cualquier malla, en lugar de la capa de etiquetas.</translation>
  </message>
  <message>
   <source>Classes</source>
   <translation>Clases</translation>
  </message>
  <message>
   <source>Classes to map one object at a time</source>
   <translation>Clases que se cartografían objeto a objeto</translation>
  </message>
  <message>
   <source>Classes: {classes}.</source>
   <translation>Clases: {classes}.</translation>
  </message>
  <message>
   <source>Click</source>
   <translation>Clic</translation>
  </message>
  <message>
   <source>Click an object to select it. Shift-click adds, and right-click takes away.</source>
   <translation>Haga clic en un objeto para seleccionarlo. Mayús+clic añade y el clic derecho quita.</translation>
  </message>
  <message>
   <source>Click the corners, and end with the right button.</source>
   <translation>Haga clic en los vértices y termine con el botón derecho.</translation>
  </message>
  <message>
   <source>Code</source>
   <translation>Código</translation>
  </message>
  <message>
   <source>Compares two maps of one ground, whose classes are matched by name. Give the confidence of both: where they differ but are unsure, the ground is shown as uncertain and not as change.</source>
   <translation>Compara dos mapas de un mismo terreno, cuyas clases se emparejan por nombre. Indique la confianza de ambos: donde difieren pero dudan, el terreno se muestra como incierto y no como cambio.</translation>
  </message>
  <message>
   <source>Comparing the maps</source>
   <translation>Comparando los mapas</translation>
  </message>
  <message>
   <source>Completely labelled area</source>
   <translation>Área completamente etiquetada</translation>
  </message>
  <message>
   <source>Confidence</source>
   <translation>Confianza</translation>
  </message>
  <message>
   <source>Confidence of the earlier map</source>
   <translation>Confianza del mapa anterior</translation>
  </message>
  <message>
   <source>Confidence of the later map</source>
   <translation>Confianza del mapa posterior</translation>
  </message>
  <message>
   <source>Confusion matrix</source>
   <translation>Matriz de confusión</translation>
  </message>
  <message>
   <source>Continue from this model, with its architecture and class codes. New classes are added.</source>
   <translation>Continuar desde este modelo, con su arquitectura y sus códigos de clase. Se añaden las clases nuevas.</translation>
  </message>
  <message>
   <source>Copy of {layer}</source>
   <translation>Copia de {layer}</translation>
  </message>
  <message>
   <source>Copying {layer} for the engine</source>
   <translation>Copiando {layer} para el motor</translation>
  </message>
  <message>
   <source>Corrections</source>
   <translation>Correcciones</translation>
  </message>
  <message>
   <source>Could not download the pretrained encoder ({cause}). Offline, either copy https://huggingface.co/{name}/resolve/main/model.safetensors here and give it as ENCODER_WEIGHTS, or start from a BASE_MODEL.</source>
   <translation>No se pudo descargar el codificador preentrenado ({cause}). Sin conexión, copie aquí https://huggingface.co/{name}/resolve/main/model.safetensors e indíquelo en ENCODER_WEIGHTS, o parta de un BASE_MODEL.</translation>
  </message>
  <message>
   <source>Could not download {url}: {cause}. Offline, see docs/install.md.</source>
   <translation>No se pudo descargar {url}: {cause}. Sin conexión, consulte docs/install.md.</translation>
  </message>
  <message>
   <source>Could not replace {path} ({cause}). The result is kept in {kept}.</source>
   <translation>No se pudo reemplazar {path} ({cause}). El resultado se conserva en {kept}.</translation>
  </message>
  <message>
   <source>Create a label layer</source>
   <translation>Crear una capa de etiquetas</translation>
  </message>
  <message>
   <source>Creates an empty polygon layer with your classes, styled and ready to draw in. Save it to a file: a temporary layer is lost when QGIS closes.</source>
   <translation>Crea una capa de polígonos vacía con sus clases, con estilo y lista para dibujar. Guárdela en un archivo: una capa temporal se pierde al cerrar QGIS.</translation>
  </message>
  <message>
   <source>Curves</source>
   <translation>Curvas</translation>
  </message>
  <message>
   <source>DCAM land-cover segmentation</source>
   <translation>Segmentación de cobertura del suelo DCAM</translation>
  </message>
  <message>
   <source>DCAM met an unexpected error, which is a fault of its own: {cause}
Please report it with this text:
{details}</source>
   <translation>DCAM encontró un error inesperado, que es un fallo propio: {cause}
Comuníquelo con este texto:
{details}</translation>
  </message>
  <message>
   <source>DCAM needs to install its engine: about 3 GB, in a few minutes. You can paint meanwhile.</source>
   <translation>DCAM necesita instalar su motor: unos 3 GB, en pocos minutos. Mientras tanto puede pintar.</translation>
  </message>
  <message>
   <source>DCAM trains and segments in a Python environment of its own. “check” says whether it works, in a report that is safe to share. “install” builds it from conda-forge, which takes a few minutes and about 3 GB, or 8 GB with CUDA. QGIS's own packages are never changed.</source>
   <translation>DCAM entrena y segmenta en un entorno de Python propio. «check» indica si funciona, en un informe que puede compartirse sin riesgo. «install» lo construye desde conda-forge, lo que lleva unos minutos y unos 3 GB, u 8 GB con CUDA. Los paquetes de QGIS nunca se modifican.</translation>
  </message>
  <message>
   <source>DCAM_PYTHON or the provider's setting names {path}, which does not exist. Correct it, or clear it and run dcam:setup.</source>
   <translation>DCAM_PYTHON o el ajuste del proveedor indica {path}, que no existe. Corríjalo, o bórrelo y ejecute dcam:setup.</translation>
  </message>
  <message>
   <source>Dask scheduler</source>
   <translation>Planificador de Dask</translation>
  </message>
  <message>
   <source>Delete</source>
   <translation>Eliminar</translation>
  </message>
  <message>
   <source>Delete a class</source>
   <translation>Eliminar una clase</translation>
  </message>
  <message>
   <source>Device</source>
   <translation>Dispositivo</translation>
  </message>
  <message>
   <source>Downloading the pretrained weights</source>
   <translation>Descargando los pesos preentrenados</translation>
  </message>
  <message>
   <source>Downloading the pretrained weights {name}.</source>
   <translation>Descargando los pesos preentrenados {name}.</translation>
  </message>
  <message>
   <source>Downloading {size} MB of packages</source>
   <translation>Descargando {size} MB de paquetes</translation>
  </message>
  <message>
   <source>Drag over ground of the chosen class.</source>
   <translation>Arrastre sobre terreno de la clase elegida.</translation>
  </message>
  <message>
   <source>Drag over labels to remove them.</source>
   <translation>Arrastre sobre las etiquetas para quitarlas.</translation>
  </message>
  <message>
   <source>Draw sample points</source>
   <translation>Extraer puntos de muestreo</translation>
  </message>
  <message>
   <source>Drawing random points</source>
   <translation>Sorteando puntos al azar</translation>
  </message>
  <message>
   <source>Draws a stratified random sample of the map, away from the training labels. Choose the true class of every point in its form, without moving or deleting any, then give the layer to “Assess accuracy”.</source>
   <translation>Extrae una muestra aleatoria estratificada del mapa, fuera de las etiquetas de entrenamiento. Elija la clase verdadera de cada punto en su formulario, sin mover ni borrar ninguno, y pase la capa a «Evaluar la exactitud».</translation>
  </message>
  <message>
   <source>Draws random places, well spread over the map and more often where the model is unsure. Label them, then train again with all the labels.</source>
   <translation>Sortea lugares bien repartidos por el mapa, con más frecuencia donde el modelo duda. Etiquételos y vuelva a entrenar con todas las etiquetas.</translation>
  </message>
  <message>
   <source>Each click labels a few pixels.</source>
   <translation>Cada clic etiqueta unos pocos píxeles.</translation>
  </message>
  <message>
   <source>Each kind of change, no change, and uncertain.</source>
   <translation>Cada tipo de cambio, sin cambio e incierto.</translation>
  </message>
  <message>
   <source>Each row of CLASS_MAP needs a value and a class.</source>
   <translation>Cada fila de CLASS_MAP necesita un valor y una clase.</translation>
  </message>
  <message>
   <source>Each shape was predicted from the others, by the classifier that labelled the undrawn ground. Chosen shapes are easier than the rest, but the tables show which classes get confused.</source>
   <translation>Cada forma se predijo a partir de las demás, con el clasificador que etiquetó el terreno sin dibujar. Las formas elegidas son más fáciles que el resto, pero las tablas muestran qué clases se confunden.</translation>
  </message>
  <message>
   <source>Earlier map</source>
   <translation>Mapa anterior</translation>
  </message>
  <message>
   <source>Engine</source>
   <translation>Motor</translation>
  </message>
  <message>
   <source>Erase</source>
   <translation>Borrar</translation>
  </message>
  <message>
   <source>Eraser</source>
   <translation>Goma</translation>
  </message>
  <message>
   <source>Errors</source>
   <translation>Errores</translation>
  </message>
  <message>
   <source>Estimated</source>
   <translation>Estimada</translation>
  </message>
  <message>
   <source>Every feature of this layer is of this one class.</source>
   <translation>Todos los objetos de esta capa son de esta clase.</translation>
  </message>
  <message>
   <source>Every pixel gets one of your classes, so paint some “other” ground too.</source>
   <translation>Cada píxel recibe una de sus clases, así que pinte también algo de «other».</translation>
  </message>
  <message>
   <source>Expect about {share} of a map of this imagery to be right.</source>
   <translation>Cabe esperar que alrededor del {share} de un mapa de estas imágenes sea correcto.</translation>
  </message>
  <message>
   <source>Export a model to ONNX</source>
   <translation>Exportar un modelo a ONNX</translation>
  </message>
  <message>
   <source>Extent</source>
   <translation>Extensión</translation>
  </message>
  <message>
   <source>Extent of a web layer</source>
   <translation>Extensión de una capa web</translation>
  </message>
  <message>
   <source>F1 of whole objects</source>
   <translation>F1 de objetos completos</translation>
  </message>
  <message>
   <source>Field that names the zones</source>
   <translation>Campo que da nombre a las zonas</translation>
  </message>
  <message>
   <source>Find change</source>
   <translation>Buscar cambios</translation>
  </message>
  <message>
   <source>Find places to label next</source>
   <translation>Buscar dónde etiquetar a continuación</translation>
  </message>
  <message>
   <source>Folder of more bands</source>
   <translation>Carpeta de más bandas</translation>
  </message>
  <message>
   <source>For a machine with no network. It holds programs, so take only one that you trust.</source>
   <translation>Para un equipo sin red. Contiene programas, así que use solo uno de confianza.</translation>
  </message>
  <message>
   <source>For each image, a raster of the same name whose bands follow its own: another date, to learn change, or heights.</source>
   <translation>Para cada imagen, un ráster del mismo nombre cuyas bandas siguen a las suyas: otra fecha, para aprender el cambio, o alturas.</translation>
  </message>
  <message>
   <source>For use offline: the encoder's model.safetensors, in place of the download.</source>
   <translation>Para uso sin conexión: el model.safetensors del codificador, en lugar de la descarga.</translation>
  </message>
  <message>
   <source>Found {count} pairs of an image and its labels.</source>
   <translation>Se encontraron {count} pares de imagen y etiquetas.</translation>
  </message>
  <message>
   <source>From and to, in hectares</source>
   <translation>Origen y destino, en hectáreas</translation>
  </message>
  <message>
   <source>Further imagery of the same kind under the same labels.</source>
   <translation>Más imágenes del mismo tipo bajo las mismas etiquetas.</translation>
  </message>
  <message>
   <source>Further sheets of the same mosaic, which give one map. They may overlap, or differ in CRS or resolution.</source>
   <translation>Más hojas del mismo mosaico, que dan un solo mapa. Pueden solaparse o diferir en SRC o resolución.</translation>
  </message>
  <message>
   <source>GDAL's Python bindings are missing. In QGIS, run DCAM's “Set up the engine” (dcam:setup). Elsewhere, run `conda install -c conda-forge gdal`, or install GDAL and run `pip install gdal==$(gdal-config --version)`.</source>
   <translation>Faltan los enlaces de Python de GDAL. En QGIS, ejecute «Configurar el motor» de DCAM (dcam:setup). Fuera de QGIS, ejecute `conda install -c conda-forge gdal`, o instale GDAL y ejecute `pip install gdal==$(gdal-config --version)`.</translation>
  </message>
  <message>
   <source>Give LABELS or LABEL_RASTER, not both.</source>
   <translation>Indique LABELS o LABEL_RASTER, no ambos.</translation>
  </message>
  <message>
   <source>Give LEGEND or LEGEND_FILE, not both.</source>
   <translation>Indique LEGEND o LEGEND_FILE, no ambos.</translation>
  </message>
  <message>
   <source>Gives label values a class, such as Hydro to water. Other values stay as they are.</source>
   <translation>Asigna una clase a valores de etiqueta, como Hydro a water. Los demás valores no cambian.</translation>
  </message>
  <message>
   <source>Gives the true area and the share of each class in each zone, such as a district or a parcel. Pixels that a border cuts are divided exactly.</source>
   <translation>Da la superficie real y la proporción de cada clase en cada zona, como un distrito o una parcela. Los píxeles que corta un borde se reparten con exactitud.</translation>
  </message>
  <message>
   <source>Gives this class's shapes to another class.</source>
   <translation>Pasa las formas de esta clase a otra.</translation>
  </message>
  <message>
   <source>Go on with the earlier ones</source>
   <translation>Seguir con las anteriores</translation>
  </message>
  <message>
   <source>Goes to ground about which the preview is unsure.</source>
   <translation>Va a un terreno sobre el que la vista previa duda.</translation>
  </message>
  <message>
   <source>Going on with the model of an earlier run.</source>
   <translation>Se continúa con el modelo de una ejecución anterior.</translation>
  </message>
  <message>
   <source>Going on without DINOv2, so the map will be poorer. Offline, copy https://huggingface.co/{name}/resolve/main/model.safetensors beside the ENCODER_WEIGHTS file, as {file}.</source>
   <translation>Se continúa sin DINOv2, así que el mapa será peor. Sin conexión, copie https://huggingface.co/{name}/resolve/main/model.safetensors junto al archivo de ENCODER_WEIGHTS, con el nombre {file}.</translation>
  </message>
  <message>
   <source>Ground resolution (m)</source>
   <translation>Resolución en el terreno (m)</translation>
  </message>
  <message>
   <source>Ground without a label (auto ignores it)</source>
   <translation>Terreno sin etiqueta (auto lo ignora)</translation>
  </message>
  <message>
   <source>Half of its 95% interval, from sample points</source>
   <translation>Mitad de su intervalo del 95%, a partir de puntos de muestra</translation>
  </message>
  <message>
   <source>Hectares</source>
   <translation>Hectáreas</translation>
  </message>
  <message>
   <source>Hectares by zone</source>
   <translation>Hectáreas por zona</translation>
  </message>
  <message>
   <source>Held-out ground</source>
   <translation>Terreno reservado</translation>
  </message>
  <message>
   <source>Hold H to see the image under it.</source>
   <translation>Mantenga H para ver la imagen de debajo.</translation>
  </message>
  <message>
   <source>Holds class names or numbers. By default, the field of the layer's categorized style, or one named “class”.</source>
   <translation>Contiene nombres o números de clase. Por defecto, el campo del estilo categorizado de la capa, o uno llamado «class».</translation>
  </message>
  <message>
   <source>How many places to draw.</source>
   <translation>Cuántos lugares sortear.</translation>
  </message>
  <message>
   <source>Image</source>
   <translation>Imagen</translation>
  </message>
  <message>
   <source>Image folder</source>
   <translation>Carpeta de imágenes</translation>
  </message>
  <message>
   <source>Imagery of the kind that the model was trained on.</source>
   <translation>Imágenes del tipo con el que se entrenó el modelo.</translation>
  </message>
  <message>
   <source>In the map</source>
   <translation>En el mapa</translation>
  </message>
  <message>
   <source>In the reference</source>
   <translation>En la referencia</translation>
  </message>
  <message>
   <source>Inside these polygons, undrawn ground is “other”.</source>
   <translation>Dentro de estos polígonos, el terreno sin dibujar es «other».</translation>
  </message>
  <message>
   <source>Install from a bundle</source>
   <translation>Instalar desde un paquete sin conexión</translation>
  </message>
  <message>
   <source>Installing the packages</source>
   <translation>Instalando los paquetes</translation>
  </message>
  <message>
   <source>Is each class what its name says?</source>
   <translation>¿Es cada clase lo que dice su nombre?</translation>
  </message>
  <message>
   <source>It cannot be known here where the base model's labels lay. If they lay on this ground, its scores flatter.</source>
   <translation>Aquí no se puede saber dónde estaban las etiquetas del modelo base. Si estaban en este terreno, sus puntuaciones son optimistas.</translation>
  </message>
  <message>
   <source>It cannot be known where the training labels of {path} lay, so they are not left out, and any score on them flatters. Use the map as DCAM wrote it, or give MODEL on the machine that trained it.</source>
   <translation>No se puede saber dónde estaban las etiquetas de entrenamiento de {path}, así que no se excluyen y toda puntuación sobre ellas es optimista. Use el mapa tal como lo escribió DCAM, o indique MODEL en el equipo que lo entrenó.</translation>
  </message>
  <message>
   <source>It cannot be known where this map's training labels lay, so nothing was left out. Any reference data on them flatters the scores.</source>
   <translation>No puede saberse dónde estaban las etiquetas de entrenamiento de este mapa, así que no se excluyó nada. Los datos de referencia situados sobre ellas inflan las puntuaciones.</translation>
  </message>
  <message>
   <source>It is scored on {count} held-out pixels. They lie near the training labels and helped to choose the weights, so expect less on other ground.</source>
   <translation>Se evalúa con {count} píxeles reservados. Están cerca de las etiquetas de entrenamiento y ayudaron a elegir los pesos, así que espere menos en otro terreno.</translation>
  </message>
  <message>
   <source>Keeps all that “install” downloads, for machines with the same system.</source>
   <translation>Conserva todo lo que descarga «install», para equipos con el mismo sistema.</translation>
  </message>
  <message>
   <source>Label check</source>
   <translation>Revisión de etiquetas</translation>
  </message>
  <message>
   <source>Label folder</source>
   <translation>Carpeta de etiquetas</translation>
  </message>
  <message>
   <source>Label raster</source>
   <translation>Ráster de etiquetas</translation>
  </message>
  <message>
   <source>Labelling the undrawn ground</source>
   <translation>Etiquetando el terreno sin dibujar</translation>
  </message>
  <message>
   <source>Labels</source>
   <translation>Etiquetas</translation>
  </message>
  <message>
   <source>Labels (white is not scored)</source>
   <translation>Etiquetas (lo blanco no se evalúa)</translation>
  </message>
  <message>
   <source>Labels and maps are kept in {folder}</source>
   <translation>Las etiquetas y los mapas se guardan en {folder}</translation>
  </message>
  <message>
   <source>Labels of {image}</source>
   <translation>Etiquetas de {image}</translation>
  </message>
  <message>
   <source>Labels that you drew (or give others under Advanced)</source>
   <translation>Etiquetas que ha dibujado (o indique otras en Avanzado)</translation>
  </message>
  <message>
   <source>Land cover</source>
   <translation>Cobertura del suelo</translation>
  </message>
  <message>
   <source>Later map</source>
   <translation>Mapa posterior</translation>
  </message>
  <message>
   <source>Layers of your own classes</source>
   <translation>Capas de sus propias clases</translation>
  </message>
  <message>
   <source>Learning to tell apart the objects of: {classes}.</source>
   <translation>Aprendiendo a separar los objetos de: {classes}.</translation>
  </message>
  <message>
   <source>Least points in a class</source>
   <translation>Mínimo de puntos por clase</translation>
  </message>
  <message>
   <source>Legend file</source>
   <translation>Archivo de leyenda</translation>
  </message>
  <message>
   <source>Legend preset</source>
   <translation>Leyenda predefinida</translation>
  </message>
  <message>
   <source>Line width (m)</source>
   <translation>Anchura de línea (m)</translation>
  </message>
  <message>
   <source>Line width field</source>
   <translation>Campo de anchura de línea</translation>
  </message>
  <message>
   <source>Line {line} of the legend {path} has no value.</source>
   <translation>La línea {line} de la leyenda {path} no tiene valor.</translation>
  </message>
  <message>
   <source>Looking for a place to label</source>
   <translation>Buscando un lugar que etiquetar</translation>
  </message>
  <message>
   <source>Looking for doubt</source>
   <translation>Buscando zonas dudosas</translation>
  </message>
  <message>
   <source>Loss</source>
   <translation>Pérdida</translation>
  </message>
  <message>
   <source>MASK_VALUES needs a MASK.</source>
   <translation>MASK_VALUES necesita una MASK.</translation>
  </message>
  <message>
   <source>MINUTES leaves almost no time to train, so the model will be poor.</source>
   <translation>MINUTES apenas deja tiempo para entrenar, así que el modelo será malo.</translation>
  </message>
  <message>
   <source>MODEL_SIZE must be one of {sizes}.</source>
   <translation>MODEL_SIZE debe ser uno de {sizes}.</translation>
  </message>
  <message>
   <source>Make a map from labels</source>
   <translation>Hacer un mapa a partir de etiquetas</translation>
  </message>
  <message>
   <source>Make the map</source>
   <translation>Hacer el mapa</translation>
  </message>
  <message>
   <source>Make the map with more options.</source>
   <translation>Hacer el mapa con más opciones.</translation>
  </message>
  <message>
   <source>Making polygons</source>
   <translation>Creando polígonos</translation>
  </message>
  <message>
   <source>Making the map</source>
   <translation>Haciendo el mapa</translation>
  </message>
  <message>
   <source>Map</source>
   <translation>Mapa</translation>
  </message>
  <message>
   <source>Map (columns)</source>
   <translation>Mapa (columnas)</translation>
  </message>
  <message>
   <source>Map land cover (DCAM)</source>
   <translation>Cartografiar la cubierta del suelo (DCAM)</translation>
  </message>
  <message>
   <source>Map only this rectangle. Web layers need it, or an area.</source>
   <translation>Cartografiar solo este rectángulo. Las capas web lo necesitan, o bien un área.</translation>
  </message>
  <message>
   <source>Map only what lies in these polygons.</source>
   <translation>Cartografiar solo lo que está dentro de estos polígonos.</translation>
  </message>
  <message>
   <source>Map {number}</source>
   <translation>Mapa {number}</translation>
  </message>
  <message>
   <source>Mapped</source>
   <translation>Cartografiada</translation>
  </message>
  <message>
   <source>Mapping from the labels so far</source>
   <translation>Cartografiando con las etiquetas actuales</translation>
  </message>
  <message>
   <source>Maps an image of any size with a trained model, as a class raster and as styled polygon layers.
If a run is interrupted, run it again with the same output file and it continues where it stopped.</source>
   <translation>Cartografía una imagen de cualquier tamaño con un modelo entrenado, como ráster de clases y como capas de polígonos con estilo.
Si se interrumpe, ejecútelo de nuevo con el mismo archivo de salida y continuará donde se detuvo.</translation>
  </message>
  <message>
   <source>Mask</source>
   <translation>Máscara</translation>
  </message>
  <message>
   <source>Mask values</source>
   <translation>Valores de la máscara</translation>
  </message>
  <message>
   <source>Matched</source>
   <translation>Emparejados</translation>
  </message>
  <message>
   <source>Mean class accuracy</source>
   <translation>Exactitud media por clase</translation>
  </message>
  <message>
   <source>Mean class accuracy (MPA)</source>
   <translation>Exactitud media por clase (MPA)</translation>
  </message>
  <message>
   <source>Measures its accuracy at random points.</source>
   <translation>Mide su exactitud en puntos al azar.</translation>
  </message>
  <message>
   <source>Measuring areas</source>
   <translation>Midiendo superficies</translation>
  </message>
  <message>
   <source>Merge</source>
   <translation>Fusionar</translation>
  </message>
  <message>
   <source>Merge classes</source>
   <translation>Fusionar clases</translation>
  </message>
  <message>
   <source>Metres a pixel at which to read the imagery. By default, the model's or else the image's own. Web layers need it.</source>
   <translation>Metros por píxel a los que se lee la imagen. Por defecto, los del modelo o los de la propia imagen. Las capas web lo necesitan.</translation>
  </message>
  <message>
   <source>Minutes</source>
   <translation>Minutos</translation>
  </message>
  <message>
   <source>Minutes of training. Mapping takes its own time.</source>
   <translation>Minutos de entrenamiento. El mapa lleva su propio tiempo.</translation>
  </message>
  <message>
   <source>Misalignment to bear (pixels)</source>
   <translation>Desalineación tolerada (píxeles)</translation>
  </message>
  <message>
   <source>Model</source>
   <translation>Modelo</translation>
  </message>
  <message>
   <source>Model size</source>
   <translation>Tamaño del modelo</translation>
  </message>
  <message>
   <source>Model to improve</source>
   <translation>Modelo que mejorar</translation>
  </message>
  <message>
   <source>More bands</source>
   <translation>Más bandas</translation>
  </message>
  <message>
   <source>More images</source>
   <translation>Más imágenes</translation>
  </message>
  <message>
   <source>More sheets</source>
   <translation>Más hojas</translation>
  </message>
  <message>
   <source>Name one of the layers of {path}: {names}.</source>
   <translation>Indique una de las capas de {path}: {names}.</translation>
  </message>
  <message>
   <source>Name the field of {layer} that holds the class.</source>
   <translation>Indique el campo de {layer} que contiene la clase.</translation>
  </message>
  <message>
   <source>Names such as: forest, crops, bare soil, water. By default, the standard five.</source>
   <translation>Nombres como: bosque, cultivos, suelo desnudo, agua. Por defecto, las cinco estándar.</translation>
  </message>
  <message>
   <source>Names with commas between, such as tree, pond. Their labels need a polygon around each object. By default, buildings that are labelled so; “none” turns that off.</source>
   <translation>Nombres separados por comas, como árbol, estanque. Sus etiquetas necesitan un polígono alrededor de cada objeto. Por defecto, los edificios así etiquetados; «none» lo desactiva.</translation>
  </message>
  <message>
   <source>Net change</source>
   <translation>Cambio neto</translation>
  </message>
  <message>
   <source>New ones</source>
   <translation>Nuevas</translation>
  </message>
  <message>
   <source>Next place</source>
   <translation>Siguiente lugar</translation>
  </message>
  <message>
   <source>No intervals are given. {reason}</source>
   <translation>No se dan intervalos. {reason}</translation>
  </message>
  <message>
   <source>No label layer has the field “{field}”.</source>
   <translation>Ninguna capa de etiquetas tiene el campo «{field}».</translation>
  </message>
  <message>
   <source>No label lies on the image. Check that the labels have features with a class, and that their CRS and the image's are right.</source>
   <translation>Ninguna etiqueta está sobre la imagen. Compruebe que las etiquetas tienen objetos con clase y que su SRC y el de la imagen son correctos.</translation>
  </message>
  <message>
   <source>No problems were found.</source>
   <translation>No se encontraron problemas.</translation>
  </message>
  <message>
   <source>No zone of {layer} lies on the map. Check that the CRS of each is right.</source>
   <translation>Ninguna zona de {layer} cae sobre el mapa. Compruebe que el SRC de cada uno es correcto.</translation>
  </message>
  <message>
   <source>None</source>
   <translation>Ninguna</translation>
  </message>
  <message>
   <source>Notes on the labels</source>
   <translation>Notas sobre las etiquetas</translation>
  </message>
  <message>
   <source>Number of places</source>
   <translation>Número de lugares</translation>
  </message>
  <message>
   <source>Number of points</source>
   <translation>Número de puntos</translation>
  </message>
  <message>
   <source>Number of zones</source>
   <translation>Número de zonas</translation>
  </message>
  <message>
   <source>OBJECTS names “{name}”, but the classes are {classes}.</source>
   <translation>OBJECTS nombra «{name}», pero las clases son {classes}.</translation>
  </message>
  <message>
   <source>OBJECTS names “{name}”, which needs labels with a polygon around each object.</source>
   <translation>OBJECTS nombra «{name}», que necesita etiquetas con un polígono alrededor de cada objeto.</translation>
  </message>
  <message>
   <source>ONNX model</source>
   <translation>Modelo ONNX</translation>
  </message>
  <message>
   <source>Object</source>
   <translation>Objeto</translation>
  </message>
  <message>
   <source>Objects in the map</source>
   <translation>Objetos en el mapa</translation>
  </message>
  <message>
   <source>Objects in the reference</source>
   <translation>Objetos en la referencia</translation>
  </message>
  <message>
   <source>Objects, one by one</source>
   <translation>Objetos, uno a uno</translation>
  </message>
  <message>
   <source>Of the {count} zones, these {shown} have the most mapped ground. The table has all.</source>
   <translation>De las {count} zonas, estas {shown} tienen más terreno cartografiado. La tabla las tiene todas.</translation>
  </message>
  <message>
   <source>One band for each class, in percent.</source>
   <translation>Una banda por clase, en porcentaje.</translation>
  </message>
  <message>
   <source>One file with all that segmenting needs.</source>
   <translation>Un archivo con todo lo necesario para segmentar.</translation>
  </message>
  <message>
   <source>Only a GeoPackage holds named layers, so {path} cannot.</source>
   <translation>Solo un GeoPackage contiene capas con nombre, así que {path} no puede.</translation>
  </message>
  <message>
   <source>Only one of the maps has these classes, so all their ground differs: {classes}.</source>
   <translation>Solo uno de los mapas tiene estas clases, así que todo su terreno difiere: {classes}.</translation>
  </message>
  <message>
   <source>Open the accuracy report</source>
   <translation>Abrir el informe de exactitud</translation>
  </message>
  <message>
   <source>OpenVINO could not be installed, so the CPU will map more slowly. {cause}</source>
   <translation>No se pudo instalar OpenVINO, así que la CPU cartografiará más despacio. {cause}</translation>
  </message>
  <message>
   <source>Out of memory; the batch is now {size}.</source>
   <translation>Memoria insuficiente; el lote es ahora de {size}.</translation>
  </message>
  <message>
   <source>Package mirror</source>
   <translation>Réplica de paquetes</translation>
  </message>
  <message>
   <source>Paint a few examples of each class, and watch the map appear.</source>
   <translation>Pinte unos pocos ejemplos de cada clase y vea aparecer el mapa.</translation>
  </message>
  <message>
   <source>Paint two classes to see the first preview. The keys 1 to 9 choose a class.</source>
   <translation>Pinte dos clases para ver la primera vista previa. Las teclas 1 a 9 eligen la clase.</translation>
  </message>
  <message>
   <source>Paint where the preview is wrong. Hold H to hide it.</source>
   <translation>Pinte donde la vista previa se equivoca. Mantenga H para ocultarla.</translation>
  </message>
  <message>
   <source>Paint {name}</source>
   <translation>Pintar {name}</translation>
  </message>
  <message>
   <source>Pixel accuracy</source>
   <translation>Exactitud por píxel</translation>
  </message>
  <message>
   <source>Pixel accuracy (PA)</source>
   <translation>Exactitud por píxel (PA)</translation>
  </message>
  <message>
   <source>Pixels held out</source>
   <translation>Píxeles reservados</translation>
  </message>
  <message>
   <source>Pixels to train on</source>
   <translation>Píxeles de entrenamiento</translation>
  </message>
  <message>
   <source>Places to label</source>
   <translation>Lugares que etiquetar</translation>
  </message>
  <message>
   <source>Points were moved, added or removed after the sample was drawn.</source>
   <translation>Se movieron, añadieron o quitaron puntos después de extraer la muestra.</translation>
  </message>
  <message>
   <source>Points with an empty field “reference”.</source>
   <translation>Puntos con un campo «reference» vacío.</translation>
  </message>
  <message>
   <source>Polygon</source>
   <translation>Polígono</translation>
  </message>
  <message>
   <source>Polygons with a field “class”, which win over the model. Their ground is never scored.</source>
   <translation>Polígonos con un campo «class», que prevalecen sobre el modelo. Su terreno nunca se puntúa.</translation>
  </message>
  <message>
   <source>Polygons, lines or points with a class field. They win over the per-class layers.</source>
   <translation>Polígonos, líneas o puntos con un campo de clase. Prevalecen sobre las capas de una sola clase.</translation>
  </message>
  <message>
   <source>Polygons, which may overlap. By default, the whole map.</source>
   <translation>Polígonos, que pueden solaparse. Por defecto, todo el mapa.</translation>
  </message>
  <message>
   <source>Prediction</source>
   <translation>Predicción</translation>
  </message>
  <message>
   <source>Preparing the view for outlines</source>
   <translation>Preparando la vista para los contornos</translation>
  </message>
  <message>
   <source>Pretrained encoder file</source>
   <translation>Archivo del codificador preentrenado</translation>
  </message>
  <message>
   <source>Preview</source>
   <translation>Vista previa</translation>
  </message>
  <message>
   <source>Previous point</source>
   <translation>Punto anterior</translation>
  </message>
  <message>
   <source>Probabilities</source>
   <translation>Probabilidades</translation>
  </message>
  <message>
   <source>Problems</source>
   <translation>Problemas</translation>
  </message>
  <message>
   <source>Processor to install for</source>
   <translation>Procesador para el que instalar</translation>
  </message>
  <message>
   <source>Producer's accuracy</source>
   <translation>Exactitud del productor</translation>
  </message>
  <message>
   <source>Python interpreter of the engine (empty for automatic)</source>
   <translation>Intérprete de Python del motor (vacío para automático)</translation>
  </message>
  <message>
   <source>RESOLUTION cannot be used: {path} has no CRS.</source>
   <translation>No se puede usar RESOLUTION: {path} no tiene SRC.</translation>
  </message>
  <message>
   <source>Random seed</source>
   <translation>Semilla aleatoria</translation>
  </message>
  <message>
   <source>Rare classes get this many, if the number of points allows.</source>
   <translation>Las clases raras reciben esta cantidad, si el número de puntos lo permite.</translation>
  </message>
  <message>
   <source>Rasters are written as GeoTIFF, not as {format}.</source>
   <translation>Los rásteres se escriben como GeoTIFF, no como {format}.</translation>
  </message>
  <message>
   <source>Rasters whose bands follow those of the image: band files, a height model, an earlier date. On any grid.</source>
   <translation>Rásteres cuyas bandas siguen a las de la imagen: archivos de banda, un modelo de alturas, una fecha anterior. En cualquier cuadrícula.</translation>
  </message>
  <message>
   <source>Reading bands {bands} of {path}.</source>
   <translation>Leyendo las bandas {bands} de {path}.</translation>
  </message>
  <message>
   <source>Reading labels</source>
   <translation>Leyendo etiquetas</translation>
  </message>
  <message>
   <source>Reads the labels as training would. Reports the area of each class, overlaps, repaired geometries, labels off the image or on no-data, classes too scarce to score, and how long training will take.</source>
   <translation>Lee las etiquetas como lo haría el entrenamiento. Informa del área de cada clase, los solapes, las geometrías reparadas, las etiquetas fuera de la imagen o sin datos, las clases demasiado escasas para evaluarlas y la duración del entrenamiento.</translation>
  </message>
  <message>
   <source>Recolour a class</source>
   <translation>Cambiar el color de una clase</translation>
  </message>
  <message>
   <source>Reference (rows)</source>
   <translation>Referencia (filas)</translation>
  </message>
  <message>
   <source>Reference count</source>
   <translation>Recuento de referencia</translation>
  </message>
  <message>
   <source>Reference pixels or points left out</source>
   <translation>Píxeles o puntos de referencia excluidos</translation>
  </message>
  <message>
   <source>Rename</source>
   <translation>Renombrar</translation>
  </message>
  <message>
   <source>Rename a class</source>
   <translation>Renombrar una clase</translation>
  </message>
  <message>
   <source>Report</source>
   <translation>Informe</translation>
  </message>
  <message>
   <source>Resampling to {metres} m a pixel.</source>
   <translation>Remuestreando a {metres} m por píxel.</translation>
  </message>
  <message>
   <source>Resuming from step {step}.</source>
   <translation>Reanudando desde el paso {step}.</translation>
  </message>
  <message>
   <source>Resuming from the finished blocks of an earlier run.</source>
   <translation>Reanudando desde los bloques terminados de una ejecución anterior.</translation>
  </message>
  <message>
   <source>Road centre lines</source>
   <translation>Ejes de las vías</translation>
  </message>
  <message>
   <source>Road labels</source>
   <translation>Etiquetas de vías</translation>
  </message>
  <message>
   <source>Roads</source>
   <translation>Vías</translation>
  </message>
  <message>
   <source>Run the same job again to continue it.</source>
   <translation>Ejecute de nuevo el mismo trabajo para continuarlo.</translation>
  </message>
  <message>
   <source>Sample points</source>
   <translation>Puntos de muestreo</translation>
  </message>
  <message>
   <source>Says where the training labels lay, for a class raster that no longer does so itself.</source>
   <translation>Indica dónde estaban las etiquetas de entrenamiento, si el ráster de clases ya no lo indica.</translation>
  </message>
  <message>
   <source>Score the model on these. Training never sees their ground.</source>
   <translation>Puntuar el modelo con estas. El entrenamiento nunca ve su terreno.</translation>
  </message>
  <message>
   <source>Scores a class raster against reference polygons, points or a raster. Reference data on the training labels is left out and counted.
Given a filled-in layer from “Draw sample points”, it also estimates the true area of each class, with 95% intervals.</source>
   <translation>Evalúa un ráster de clases frente a polígonos, puntos o un ráster de referencia. Los datos de referencia sobre las etiquetas de entrenamiento se excluyen y se cuentan.
Con una capa completada de «Extraer puntos de muestreo», también estima el área real de cada clase, con intervalos del 95 %.</translation>
  </message>
  <message>
   <source>Scores, curves and samples of each class.</source>
   <translation>Puntuaciones, curvas y muestras de cada clase.</translation>
  </message>
  <message>
   <source>Scoring the map</source>
   <translation>Puntuando el mapa</translation>
  </message>
  <message>
   <source>Segment an image</source>
   <translation>Segmentar una imagen</translation>
  </message>
  <message>
   <source>Segmenting on the device {device}.</source>
   <translation>Segmentando en el dispositivo {device}.</translation>
  </message>
  <message>
   <source>Segmenting: {left} left</source>
   <translation>Segmentando: quedan {left}</translation>
  </message>
  <message>
   <source>Set CLASS_FIELD to the field of {layer} that holds the class. Its fields are: {fields}. A layer of one class can be given as BUILDING_LABELS or its like instead.</source>
   <translation>Indique en CLASS_FIELD el campo de {layer} que contiene la clase. Sus campos son: {fields}. Una capa de una sola clase puede indicarse en BUILDING_LABELS o similar.</translation>
  </message>
  <message>
   <source>Set up the engine</source>
   <translation>Configurar el motor</translation>
  </message>
  <message>
   <source>Setting up the engine</source>
   <translation>Instalando el motor</translation>
  </message>
  <message>
   <source>Share</source>
   <translation>Proporción</translation>
  </message>
  <message>
   <source>Share of the ground that has changed</source>
   <translation>Proporción del terreno que ha cambiado</translation>
  </message>
  <message>
   <source>Share of the ground that is uncertain</source>
   <translation>Proporción del terreno que es incierta</translation>
  </message>
  <message>
   <source>Share of the ground unlike the training imagery</source>
   <translation>Proporción del terreno distinta de las imágenes de entrenamiento</translation>
  </message>
  <message>
   <source>Share of the map expected to be right</source>
   <translation>Proporción del mapa que se espera correcta</translation>
  </message>
  <message>
   <source>Shared between the classes by area.</source>
   <translation>Se reparten entre las clases según su área.</translation>
  </message>
  <message>
   <source>Show files</source>
   <translation>Ver archivos</translation>
  </message>
  <message>
   <source>Simplify (m)</source>
   <translation>Simplificar (m)</translation>
  </message>
  <message>
   <source>Size of a place (pixels)</source>
   <translation>Tamaño de un lugar (píxeles)</translation>
  </message>
  <message>
   <source>Slightly more accurate, and four times as slow.</source>
   <translation>Algo más exacto y cuatro veces más lento.</translation>
  </message>
  <message>
   <source>Smaller patches join their largest neighbour. By default, nine pixels.</source>
   <translation>Las manchas menores se unen a su vecina más grande. Por defecto, nueve píxeles.</translation>
  </message>
  <message>
   <source>Smaller patches join their largest neighbour. Without a CRS the area is in map units.</source>
   <translation>Las manchas menores se unen a su vecina más grande. Sin SRC, el área está en unidades de mapa.</translation>
  </message>
  <message>
   <source>Smallest change (m²)</source>
   <translation>Cambio más pequeño (m²)</translation>
  </message>
  <message>
   <source>Smallest polygon (m²)</source>
   <translation>Polígono mínimo (m²)</translation>
  </message>
  <message>
   <source>Smooths away detail of about this size. Neighbours keep their shared edges.</source>
   <translation>Suaviza los detalles de este tamaño aproximado. Los vecinos conservan sus bordes comunes.</translation>
  </message>
  <message>
   <source>Squares, numbered in the order of the draw.</source>
   <translation>Cuadrados, numerados en el orden del sorteo.</translation>
  </message>
  <message>
   <source>Start painting</source>
   <translation>Empezar a pintar</translation>
  </message>
  <message>
   <source>Starting the engine</source>
   <translation>Iniciando el motor</translation>
  </message>
  <message>
   <source>Step {step}: the model scores {miou} of 1 (mIoU) on labels that it does not learn from</source>
   <translation>Paso {step}: el modelo obtiene {miou} de 1 (mIoU) en etiquetas de las que no aprende</translation>
  </message>
  <message>
   <source>Steps</source>
   <translation>Pasos</translation>
  </message>
  <message>
   <source>Studying the imagery</source>
   <translation>Estudiando las imágenes</translation>
  </message>
  <message>
   <source>Sum of all zones</source>
   <translation>Suma de todas las zonas</translation>
  </message>
  <message>
   <source>Table</source>
   <translation>Tabla</translation>
  </message>
  <message>
   <source>That place cannot be put into the image's CRS.</source>
   <translation>Ese lugar no se puede llevar al SRC de la imagen.</translation>
  </message>
  <message>
   <source>The 95% interval is {low} to {high}.</source>
   <translation>El intervalo del 95% va de {low} a {high}.</translation>
  </message>
  <message>
   <source>The Dask cluster at {address} failed: {cause}</source>
   <translation>El clúster de Dask en {address} falló: {cause}</translation>
  </message>
  <message>
   <source>The Dask cluster at {address} has had no workers for {seconds} seconds. Start some, and run the same job again.</source>
   <translation>El clúster Dask de {address} lleva {seconds} segundos sin trabajadores. Inicie alguno y vuelva a ejecutar el mismo trabajo.</translation>
  </message>
  <message>
   <source>The URL or folder of a copy of conda-forge, for use offline.</source>
   <translation>La URL o carpeta de una copia de conda-forge, para uso sin conexión.</translation>
  </message>
  <message>
   <source>The accuracy statement.</source>
   <translation>La declaración de exactitud.</translation>
  </message>
  <message>
   <source>The base model's mIoU on labels that it never saw is {miou}.</source>
   <translation>El mIoU del modelo base en etiquetas que nunca vio es {miou}.</translation>
  </message>
  <message>
   <source>The base model, on labels that it never saw</source>
   <translation>El modelo base, con etiquetas que nunca vio</translation>
  </message>
  <message>
   <source>The best model so far is {path}</source>
   <translation>El mejor modelo hasta ahora es {path}</translation>
  </message>
  <message>
   <source>The building labels do not seem to outline whole buildings, so buildings that touch will be one polygon. If they do, name the class in OBJECTS.</source>
   <translation>Las etiquetas de edificios no parecen delinear edificios completos, así que los que se tocan serán un solo polígono. Si lo hacen, nombre la clase en OBJECTS.</translation>
  </message>
  <message>
   <source>The class code of each pixel.</source>
   <translation>El código de clase de cada píxel.</translation>
  </message>
  <message>
   <source>The class numbering of either round of the CCF 2017 competition.</source>
   <translation>La numeración de clases de cada ronda del concurso CCF 2017.</translation>
  </message>
  <message>
   <source>The confidence of both maps was not given, so their mistakes count as change.</source>
   <translation>No se dio la confianza de ambos mapas, así que sus errores cuentan como cambio.</translation>
  </message>
  <message>
   <source>The confidence raster of the same run, for each polygon's mean confidence.</source>
   <translation>El ráster de confianza de la misma ejecución, para la confianza media de cada polígono.</translation>
  </message>
  <message>
   <source>The confidence raster of the same run.</source>
   <translation>El ráster de confianza de la misma ejecución.</translation>
  </message>
  <message>
   <source>The corrections add classes that the model lacks: {classes}.</source>
   <translation>Las correcciones añaden clases que el modelo no tiene: {classes}.</translation>
  </message>
  <message>
   <source>The device has too little memory. Set DEVICE to “cpu”.</source>
   <translation>El dispositivo tiene muy poca memoria. Ponga DEVICE en «cpu».</translation>
  </message>
  <message>
   <source>The device {device} does not work ({cause}); going on with the CPU.</source>
   <translation>El dispositivo {device} no funciona ({cause}); se continúa con la CPU.</translation>
  </message>
  <message>
   <source>The device {device} does not work: {cause}. Run dcam:setup.</source>
   <translation>El dispositivo {device} no funciona: {cause}. Ejecute dcam:setup.</translation>
  </message>
  <message>
   <source>The device {device} does not work: {cause}. Set DEVICE to “cpu”, or run dcam:setup.</source>
   <translation>El dispositivo {device} no funciona: {cause}. Ponga DEVICE en «cpu» o ejecute dcam:setup.</translation>
  </message>
  <message>
   <source>The disk at {path} is too small: about {size} MB are needed, {free} MB are free.</source>
   <translation>El disco de {path} es demasiado pequeño: se necesitan unos {size} MB y hay {free} MB libres.</translation>
  </message>
  <message>
   <source>The download of {url} is damaged: its checksum is wrong.</source>
   <translation>La descarga de {url} está dañada: su suma de comprobación es incorrecta.</translation>
  </message>
  <message>
   <source>The engine cannot load a package: {cause}. In QGIS, run DCAM's “Set up the engine” (dcam:setup) with the action “install”.</source>
   <translation>El motor no puede cargar un paquete: {cause}. En QGIS, ejecute «Configurar el motor» de DCAM (dcam:setup) con la acción «install».</translation>
  </message>
  <message>
   <source>The engine is not installed. Run DCAM's “Set up the engine” (dcam:setup) with the action “install”.</source>
   <translation>El motor no está instalado. Ejecute «Configurar el motor» de DCAM (dcam:setup) con la acción «install».</translation>
  </message>
  <message>
   <source>The engine ran out of memory. Close other programs, and run the same job again.</source>
   <translation>El motor se quedó sin memoria. Cierre otros programas y vuelva a ejecutar el mismo trabajo.</translation>
  </message>
  <message>
   <source>The engine stopped without a result (exit code {code}). If it was killed or ran out of memory, run the same job again to continue; otherwise check it with dcam:setup.
{output}</source>
   <translation>El motor se detuvo sin resultado (código de salida {code}). Si fue terminado o se quedó sin memoria, ejecute de nuevo el mismo trabajo para continuar; si no, compruébelo con dcam:setup.
{output}</translation>
  </message>
  <message>
   <source>The engine works. Next, run “Create a label layer” or “Train a model”.</source>
   <translation>El motor funciona. Ahora ejecute «Crear una capa de etiquetas» o «Entrenar un modelo».</translation>
  </message>
  <message>
   <source>The extent or area lies outside {path}.</source>
   <translation>La extensión o el área queda fuera de {path}.</translation>
  </message>
  <message>
   <source>The field “{field}” of {layer} must hold widths in metres: {cause}</source>
   <translation>El campo «{field}» de {layer} debe contener anchuras en metros: {cause}</translation>
  </message>
  <message>
   <source>The full width of label lines. Without a CRS it is in map units.</source>
   <translation>La anchura total de las líneas de etiqueta. Sin SRC, está en unidades de mapa.</translation>
  </message>
  <message>
   <source>The ground around the view is copied at this scale, so zoom to your site first.</source>
   <translation>El terreno que rodea la vista se copia a esta escala, así que acérquese primero a su zona.</translation>
  </message>
  <message>
   <source>The hectares that go from each class to each.</source>
   <translation>Las hectáreas que pasan de cada clase a cada clase.</translation>
  </message>
  <message>
   <source>The hold-out's is cross-entropy alone.</source>
   <translation>La del terreno reservado es solo la entropía cruzada.</translation>
  </message>
  <message>
   <source>The image has no valid pixels under the labels: all is no-data.</source>
   <translation>La imagen no tiene píxeles válidos bajo las etiquetas: todo es sin datos.</translation>
  </message>
  <message>
   <source>The image has no valid pixels under the labels: they lack band {band}.</source>
   <translation>La imagen no tiene píxeles válidos bajo las etiquetas: les falta la banda {band}.</translation>
  </message>
  <message>
   <source>The imagery under the labels. Any raster layer, web layers included.</source>
   <translation>La imagen bajo las etiquetas. Cualquier capa ráster, incluidas las capas web.</translation>
  </message>
  <message>
   <source>The images. Subfolders are not searched.</source>
   <translation>Las imágenes. No se busca en subcarpetas.</translation>
  </message>
  <message>
   <source>The interpreter, its packages and devices, and what to do next.</source>
   <translation>El intérprete, sus paquetes y dispositivos, y qué hacer a continuación.</translation>
  </message>
  <message>
   <source>The key, the class and its number of shapes.</source>
   <translation>La tecla, la clase y su número de formas.</translation>
  </message>
  <message>
   <source>The label files give the value {value} different colours. Give a legend, of colours or of numbers, to say which of the two marks the class.</source>
   <translation>Los archivos de etiquetas dan colores distintos al valor {value}. Indique una leyenda, de colores o de números, que diga cuál de los dos marca la clase.</translation>
  </message>
  <message>
   <source>The label raster {path} has {count} bands; it needs one, or three colours.</source>
   <translation>El ráster de etiquetas {path} tiene {count} bandas; necesita una, o tres de color.</translation>
  </message>
  <message>
   <source>The label raster {path} is a JPEG, whose compression mixes its classes. Only black and white survive that. Save the labels again from their source, as PNG or GeoTIFF.</source>
   <translation>El ráster de etiquetas {path} es un JPEG, cuya compresión mezcla sus clases. Solo el blanco y negro la resiste. Vuelva a guardar las etiquetas desde su origen, como PNG o GeoTIFF.</translation>
  </message>
  <message>
   <source>The label rasters. By default, the image folder.</source>
   <translation>Los rásteres de etiquetas. Por defecto, la carpeta de imágenes.</translation>
  </message>
  <message>
   <source>The labels are copied, and their layer stays as it is.</source>
   <translation>Las etiquetas se copian y su capa queda como está.</translation>
  </message>
  <message>
   <source>The labels hold many values near 0 and near 255, as a mask does that was once saved as a JPEG. Save it again from its source, or give each value a class in a legend.</source>
   <translation>Las etiquetas tienen muchos valores cerca de 0 y de 255, como una máscara que alguna vez se guardó como JPEG. Vuelva a guardarla desde su origen, o asigne una clase a cada valor en una leyenda.</translation>
  </message>
  <message>
   <source>The labels hold more than {limit} different values. Check the class field; a label raster must not be a photograph, a JPEG or smoothly resampled.</source>
   <translation>Las etiquetas contienen más de {limit} valores distintos. Compruebe el campo de clase; un ráster de etiquetas no debe ser una fotografía ni un JPEG, ni estar remuestreado con suavizado.</translation>
  </message>
  <message>
   <source>The labels hold only one class, {classes}. Label a second one, or set UNDRAWN to “other”.</source>
   <translation>Las etiquetas solo contienen una clase, {classes}. Etiquete otra o ponga UNDRAWN en «other».</translation>
  </message>
  <message>
   <source>The labels hold only {classes}, so every car park and field would be given such a class. Draw some “other”; or give a COMPLETE_AREA in which everything is drawn; or set UNDRAWN to “other” (all is drawn) or “unknown” (the classes cover all the ground).</source>
   <translation>Las etiquetas solo contienen {classes}, así que cada aparcamiento y cada campo recibiría una de esas clases. Dibuje algo de «other»; o indique un COMPLETE_AREA en el que todo esté dibujado; o ponga UNDRAWN en «other» (todo está dibujado) o «unknown» (las clases cubren todo el terreno).</translation>
  </message>
  <message>
   <source>The layer takes this image's CRS.</source>
   <translation>La capa toma el SRC de esta imagen.</translation>
  </message>
  <message>
   <source>The legend gives the value {value} two classes: {first} and {second}.</source>
   <translation>La leyenda da dos clases al valor {value}: {first} y {second}.</translation>
  </message>
  <message>
   <source>The legend lacks these label values: {values}. Add them, with the class “unlabelled” for any that should be ignored.</source>
   <translation>A la leyenda le faltan estos valores de etiqueta: {values}. Añádalos, con la clase «unlabelled» para los que deban ignorarse.</translation>
  </message>
  <message>
   <source>The legend makes every label “unlabelled”.</source>
   <translation>La leyenda deja todas las etiquetas como «unlabelled».</translation>
  </message>
  <message>
   <source>The legend {path} has no header with the columns value and class.</source>
   <translation>La leyenda {path} no tiene una cabecera con las columnas value y class.</translation>
  </message>
  <message>
   <source>The legend {path} has no rows under its header.</source>
   <translation>La leyenda {path} no tiene filas bajo la cabecera.</translation>
  </message>
  <message>
   <source>The legend {path} is not UTF-8 text. Save it as “CSV UTF-8”.</source>
   <translation>La leyenda {path} no es texto UTF-8. Guárdela como «CSV UTF-8».</translation>
  </message>
  <message>
   <source>The legend's colour {color} is not of the form #RRGGBB.</source>
   <translation>El color {color} de la leyenda no tiene la forma #RRGGBB.</translation>
  </message>
  <message>
   <source>The loss stopped being a number at step {step}. Look for extreme pixel values that should be no-data, or try another SEED.</source>
   <translation>La pérdida dejó de ser un número en el paso {step}. Busque valores de píxel extremos que deberían ser sin datos, o pruebe otra SEED.</translation>
  </message>
  <message>
   <source>The map</source>
   <translation>El mapa</translation>
  </message>
  <message>
   <source>The map, its layers, the model and the reports.</source>
   <translation>El mapa, sus capas, el modelo y los informes.</translation>
  </message>
  <message>
   <source>The mask {path} has {count} bands, and it is not clear which one masks. Save that band as a file of its own.</source>
   <translation>La máscara {path} tiene {count} bandas y no está claro cuál enmascara. Guarde esa banda como un archivo aparte.</translation>
  </message>
  <message>
   <source>The model expects about {share} of its map to be right.</source>
   <translation>El modelo espera que alrededor del {share} de su mapa sea correcto.</translation>
  </message>
  <message>
   <source>The model expects about {share} of the map to be right. To measure that, run dcam:samplepoints and dcam:assess.</source>
   <translation>El modelo espera que alrededor del {share} del mapa sea correcto. Para medirlo, ejecute dcam:samplepoints y dcam:assess.</translation>
  </message>
  <message>
   <source>The model has no class named {names}, so those layers are empty. To name its classes, train with a legend. “Vectorize” makes polygons of any class.</source>
   <translation>El modelo no tiene ninguna clase llamada {names}, así que esas capas están vacías. Para nombrar sus clases, entrene con una leyenda. «Vectorizar» crea polígonos de cualquier clase.</translation>
  </message>
  <message>
   <source>The model reads {wanted} bands, but {path} gives {count}. Add bands with MORE_BANDS, choose them with BANDS, or train a model on imagery of this kind.</source>
   <translation>El modelo lee {wanted} bandas, pero {path} da {count}. Añada bandas con MORE_BANDS, elíjalas con BANDS o entrene un modelo con imágenes de este tipo.</translation>
  </message>
  <message>
   <source>The model reads {wanted}, but {path} has no band for {lacking}. Its bands are {bands}. Add the band with MORE_BANDS or, if the file's marks are wrong, set BANDS.</source>
   <translation>El modelo lee {wanted}, pero {path} no tiene banda para {lacking}. Sus bandas son {bands}. Añada la banda con MORE_BANDS o, si las marcas del archivo son erróneas, indique BANDS.</translation>
  </message>
  <message>
   <source>The model was trained with BANDS={numbers}, but in {path} those are {bands}. Set BANDS.</source>
   <translation>El modelo se entrenó con BANDS={numbers}, pero en {path} esas son {bands}. Indique BANDS.</translation>
  </message>
  <message>
   <source>The model {path} is truncated or damaged: {cause}</source>
   <translation>El modelo {path} está truncado o dañado: {cause}</translation>
  </message>
  <message>
   <source>The name of a field with each line's width in metres, in any label layer that has it.</source>
   <translation>El nombre de un campo con la anchura de cada línea en metros, en cualquier capa de etiquetas que lo tenga.</translation>
  </message>
  <message>
   <source>The names in {source} are not in the encoding that they are read in. Set the layer's encoding in its properties, or put it in a .cpg file beside a shapefile (such as 1252 or 1251), or save the file as UTF-8.</source>
   <translation>Los nombres de {source} no están en la codificación con que se leen. Indique la codificación de la capa en sus propiedades, o póngala en un archivo .cpg junto al shapefile (como 1252 o 1251), o guarde el archivo como UTF-8.</translation>
  </message>
  <message>
   <source>The network, with its classes and scaling as metadata.</source>
   <translation>La red, con sus clases y su escalado como metadatos.</translation>
  </message>
  <message>
   <source>The output {path} is also an input or another output. Choose another name.</source>
   <translation>La salida {path} también es una entrada u otra salida. Elija otro nombre.</translation>
  </message>
  <message>
   <source>The overall accuracy is &lt;b&gt;{value} ± {margin}&lt;/b&gt; (95% interval), from a stratified random sample of {count} points. Scores are weighted by area, after Olofsson et al. (2014).</source>
   <translation>La exactitud global es &lt;b&gt;{value} ± {margin}&lt;/b&gt; (intervalo del 95 %), según una muestra aleatoria estratificada de {count} puntos. Las puntuaciones se ponderan por superficie, según Olofsson et al. (2014).</translation>
  </message>
  <message>
   <source>The package manager failed, and nothing was changed.
{output}</source>
   <translation>El gestor de paquetes falló y no se cambió nada.
{output}</translation>
  </message>
  <message>
   <source>The patches of change, with their areas.</source>
   <translation>Las manchas de cambio, con su superficie.</translation>
  </message>
  <message>
   <source>The pinker the ground, the greater the doubt.</source>
   <translation>Cuanto más rosa el terreno, mayor la duda.</translation>
  </message>
  <message>
   <source>The points were drawn from another map.</source>
   <translation>Los puntos se extrajeron de otro mapa.</translation>
  </message>
  <message>
   <source>The polygons of every class.</source>
   <translation>Los polígonos de todas las clases.</translation>
  </message>
  <message>
   <source>The polygons of this class, with their areas.</source>
   <translation>Los polígonos de esta clase, con sus áreas.</translation>
  </message>
  <message>
   <source>The pretrained encoder could not be downloaded, so the preview goes by colour and texture alone.</source>
   <translation>No se pudo descargar el codificador preentrenado, así que la vista previa solo usa el color y la textura.</translation>
  </message>
  <message>
   <source>The probability of the chosen class, in percent.</source>
   <translation>La probabilidad de la clase elegida, en porcentaje.</translation>
  </message>
  <message>
   <source>The project's datum transformation cannot be used. Install its grid in QGIS, or choose another: {operation}</source>
   <translation>No se puede usar la transformación de datum del proyecto. Instale su rejilla en QGIS o elija otra: {operation}</translation>
  </message>
  <message>
   <source>The reference has nothing labelled {classes}, so the map can only be wrong there. If undrawn ground is “other”, set UNDRAWN to “other”.</source>
   <translation>La referencia no tiene nada etiquetado como {classes}, así que ahí el mapa solo puede equivocarse. Si el terreno sin dibujar es “other”, ponga UNDRAWN en “other”.</translation>
  </message>
  <message>
   <source>The reference has nothing labelled {classes}, so the map can only be wrong there. This lowers mIoU and kappa, and flatters the other classes' user's accuracy.</source>
   <translation>La referencia no tiene nada etiquetado como {classes}, así que ahí el mapa solo puede fallar. Esto baja el mIoU y kappa, e infla la exactitud del usuario de las demás clases.</translation>
  </message>
  <message>
   <source>The same for the model to improve</source>
   <translation>Lo mismo para el modelo que se mejora</translation>
  </message>
  <message>
   <source>The same with a chart.</source>
   <translation>Lo mismo con un gráfico.</translation>
  </message>
  <message>
   <source>The scores of each class and the confusion matrix.</source>
   <translation>Las puntuaciones de cada clase y la matriz de confusión.</translation>
  </message>
  <message>
   <source>The sheets lie so far apart that their map would be nearly all empty; the farthest is {path}. Check its CRS, or map it by itself.</source>
   <translation>Las hojas están tan separadas que su mapa quedaría casi vacío; la más lejana es {path}. Compruebe su SRC o cartografíela por separado.</translation>
  </message>
  <message>
   <source>The side of each square.</source>
   <translation>El lado de cada cuadrado.</translation>
  </message>
  <message>
   <source>The trained model.</source>
   <translation>El modelo entrenado.</translation>
  </message>
  <message>
   <source>The training labels cover the whole map, so nothing is left to sample.</source>
   <translation>Las etiquetas de entrenamiento cubren todo el mapa; no queda nada que muestrear.</translation>
  </message>
  <message>
   <source>The two maps have no class in common: {classes}.</source>
   <translation>Los dos mapas no tienen ninguna clase en común: {classes}.</translation>
  </message>
  <message>
   <source>The two maps have no data on the same ground.</source>
   <translation>Los dos mapas no tienen datos sobre un mismo terreno.</translation>
  </message>
  <message>
   <source>The validation labels cover all the training labels.</source>
   <translation>Las etiquetas de validación cubren todas las de entrenamiento.</translation>
  </message>
  <message>
   <source>The values of {first} and {other} are of different ranges, so they are not sheets of one image.</source>
   <translation>Los valores de {first} y {other} tienen rangos distintos, así que no son hojas de una misma imagen.</translation>
  </message>
  <message>
   <source>The values of {path} have another range than the training imagery's, and are multiplied by {factor}.</source>
   <translation>Los valores de {path} tienen un rango distinto del de las imágenes de entrenamiento y se multiplican por {factor}.</translation>
  </message>
  <message>
   <source>The values of {path} reach {found}, but those of the training imagery reach {expected}. Rescale it to that range (Raster ► Conversion ► Translate, with -scale), or train a model on imagery of its kind.</source>
   <translation>Los valores de {path} llegan a {found}, pero los de las imágenes de entrenamiento llegan a {expected}. Reescálela a ese rango (Ráster ► Conversión ► Traducir, con -scale), o entrene un modelo con imágenes de su tipo.</translation>
  </message>
  <message>
   <source>The values that mask, such as 2,4. By default, all but 0.</source>
   <translation>Los valores que enmascaran, como 2,4. Por defecto, todos menos 0.</translation>
  </message>
  <message>
   <source>The view is so wide that only its middle is mapped. Zoom in.</source>
   <translation>La vista es tan amplia que solo se cartografía su centro. Acérquese.</translation>
  </message>
  <message>
   <source>There are no images in {folder}.</source>
   <translation>No hay imágenes en {folder}.</translation>
  </message>
  <message>
   <source>There are no labels. Give a label layer or a label raster.</source>
   <translation>No hay etiquetas. Indique una capa o un ráster de etiquetas.</translation>
  </message>
  <message>
   <source>There is no image to train on.</source>
   <translation>No hay ninguna imagen con la que entrenar.</translation>
  </message>
  <message>
   <source>There is no model file at {path}.</source>
   <translation>No hay ningún archivo de modelo en {path}.</translation>
  </message>
  <message>
   <source>There is no unlabelled place at which the model is in doubt.</source>
   <translation>No hay ningún lugar sin etiquetar en el que el modelo dude.</translation>
  </message>
  <message>
   <source>There is no way from the CRS {source} to {target}.</source>
   <translation>No hay forma de pasar del SRC {source} a {target}.</translation>
  </message>
  <message>
   <source>There was time to read only a random {percent}% of the labelled ground. Raise MINUTES to use more.</source>
   <translation>Solo hubo tiempo de leer un {percent}% aleatorio del terreno etiquetado. Aumente MINUTES para usar más.</translation>
  </message>
  <message>
   <source>There were too few labels to hold any out, so this model is unscored.</source>
   <translation>Había muy pocas etiquetas para reservar alguna, así que este modelo no está evaluado.</translation>
  </message>
  <message>
   <source>These are areas as mapped. For estimates with intervals, run &lt;b&gt;Draw sample points&lt;/b&gt; and &lt;b&gt;Assess accuracy&lt;/b&gt; on the change map.</source>
   <translation>Son superficies según el mapa. Para estimaciones con intervalos, ejecute &lt;b&gt;Extraer puntos de muestreo&lt;/b&gt; y &lt;b&gt;Evaluar la exactitud&lt;/b&gt; sobre el mapa de cambios.</translation>
  </message>
  <message>
   <source>These classes have too few labels to keep some aside, so they are not scored: {classes}.</source>
   <translation>Estas clases tienen muy pocas etiquetas para apartar algunas, así que no se puntúan: {classes}.</translation>
  </message>
  <message>
   <source>These images have no label file: {names}.</source>
   <translation>Estas imágenes no tienen archivo de etiquetas: {names}.</translation>
  </message>
  <message>
   <source>These label files have no image, and are not used: {names}.</source>
   <translation>Estos archivos de etiquetas no tienen imagen y no se usan: {names}.</translation>
  </message>
  <message>
   <source>These labels can be trained on. With the default options, that will take about {time} on this CPU.</source>
   <translation>Se puede entrenar con estas etiquetas. Con las opciones predeterminadas, llevará unos {time} en esta CPU.</translation>
  </message>
  <message>
   <source>These scores describe the {count} reference pixels only. They are not a probability sample of the map, so no intervals or areas are estimated.</source>
   <translation>Estas puntuaciones describen solo los {count} píxeles de referencia. No son una muestra probabilística del mapa, así que no se estiman intervalos ni superficies.</translation>
  </message>
  <message>
   <source>This NVIDIA card or its driver is too old. Set FLAVOUR to “auto”.</source>
   <translation>Esta tarjeta NVIDIA o su controlador son demasiado antiguos. Ponga FLAVOUR en «auto».</translation>
  </message>
  <message>
   <source>This is not the accuracy of the map.</source>
   <translation>Esto no es la exactitud del mapa.</translation>
  </message>
  <message>
   <source>This run</source>
   <translation>Esta ejecución</translation>
  </message>
  <message>
   <source>To measure a map's accuracy, run &lt;b&gt;Draw sample points&lt;/b&gt; and &lt;b&gt;Assess accuracy&lt;/b&gt; on it.</source>
   <translation>Para medir la exactitud de un mapa, ejecute sobre él &lt;b&gt;Extraer puntos de muestreo&lt;/b&gt; y &lt;b&gt;Evaluar la exactitud&lt;/b&gt;.</translation>
  </message>
  <message>
   <source>To use the new engine, clear DCAM_PYTHON and the provider's setting.</source>
   <translation>Para usar el motor nuevo, borre DCAM_PYTHON y el ajuste del proveedor.</translation>
  </message>
  <message>
   <source>Total</source>
   <translation>Total</translation>
  </message>
  <message>
   <source>Tracing centre lines</source>
   <translation>Trazando los ejes</translation>
  </message>
  <message>
   <source>Train a model</source>
   <translation>Entrenar un modelo</translation>
  </message>
  <message>
   <source>Train a model on a folder of pairs</source>
   <translation>Entrenar un modelo con una carpeta de pares</translation>
  </message>
  <message>
   <source>Train for this many steps. With the same seed, the result is repeatable.</source>
   <translation>Entrenar durante este número de pasos. Con la misma semilla, el resultado es repetible.</translation>
  </message>
  <message>
   <source>Training ground</source>
   <translation>Terreno de entrenamiento</translation>
  </message>
  <message>
   <source>Training labels of each class, with everything else veiled.</source>
   <translation>Etiquetas de entrenamiento de cada clase, con todo lo demás velado.</translation>
  </message>
  <message>
   <source>Training on the device {device}.</source>
   <translation>Entrenando en el dispositivo {device}.</translation>
  </message>
  <message>
   <source>Training report</source>
   <translation>Informe de entrenamiento</translation>
  </message>
  <message>
   <source>Training with the default options will take about {time} on this CPU.</source>
   <translation>El entrenamiento con las opciones por defecto tardará aproximadamente {time} en esta CPU.</translation>
  </message>
  <message>
   <source>Training would refuse these labels.</source>
   <translation>El entrenamiento rechazaría estas etiquetas.</translation>
  </message>
  <message>
   <source>Training's loss is cross-entropy plus Dice, on altered crops.</source>
   <translation>La pérdida del entrenamiento es la entropía cruzada más Dice, sobre recortes alterados.</translation>
  </message>
  <message>
   <source>Training: step {step}, {left} left</source>
   <translation>Entrenando: paso {step}, quedan {left}</translation>
  </message>
  <message>
   <source>Trains a model on an image and its labels, and maps the image with it. Ten polygons or twenty clicks a class are a good start.
The DCAM panel, in the Raster menu, shows the map while you draw.</source>
   <translation>Entrena un modelo con una imagen y sus etiquetas, y cartografía la imagen con él. Diez polígonos o veinte clics por clase son un buen comienzo.
El panel de DCAM, en el menú Ráster, muestra el mapa mientras dibuja.</translation>
  </message>
  <message>
   <source>Trains a model on your labels, and maps the whole image.</source>
   <translation>Entrena un modelo con sus etiquetas y cartografía toda la imagen.</translation>
  </message>
  <message>
   <source>Trains a network on an image and its labels. Draw examples of each class, and of “other” ground; you need not draw everything.
Ten polygons or twenty clicks a class are a good start. Look at the samples of each class in the report before you trust the model.</source>
   <translation>Entrena una red con una imagen y sus etiquetas. Dibuje ejemplos de cada clase y de terreno «other»; no hace falta dibujarlo todo.
Diez polígonos o veinte clics por clase son un buen comienzo. Mire las muestras de cada clase en el informe antes de fiarse del modelo.</translation>
  </message>
  <message>
   <source>Trains a network on images that each have a label raster. In a folder of its own, a label file has the name of its image. In the same folder, its name adds _labels, _class, _mask or _gt.</source>
   <translation>Entrena una red con imágenes que tienen cada una un ráster de etiquetas. En una carpeta propia, el archivo de etiquetas se llama como su imagen. En la misma carpeta, su nombre añade _labels, _class, _mask o _gt.</translation>
  </message>
  <message>
   <source>True areas in hectares, as mapped. For estimates with intervals, run &lt;b&gt;Draw sample points&lt;/b&gt; and &lt;b&gt;Assess accuracy&lt;/b&gt;.</source>
   <translation>Superficies reales en hectáreas, según el mapa. Para estimaciones con intervalos, ejecute &lt;b&gt;Extraer puntos de muestreo&lt;/b&gt; y &lt;b&gt;Evaluar la exactitud&lt;/b&gt;.</translation>
  </message>
  <message>
   <source>Turns a class raster into valid polygons without gaps or overlaps, with their class and true area. Can also square off buildings and trace the centre lines of roads.</source>
   <translation>Convierte un ráster de clases en polígonos válidos sin huecos ni solapes, con su clase y su área real. También puede escuadrar edificios y trazar los ejes de las vías.</translation>
  </message>
  <message>
   <source>Two objects match if they share half of their union. This takes each reference polygon to outline one whole object.</source>
   <translation>Dos objetos se emparejan si comparten la mitad de su unión. Se supone que cada polígono de referencia delinea un objeto completo.</translation>
  </message>
  <message>
   <source>Uncertain ground differs between the maps, but they are too unsure of it to call that change.</source>
   <translation>El terreno incierto difiere entre los mapas, pero están demasiado inseguros para llamarlo cambio.</translation>
  </message>
  <message>
   <source>Undrawn ground would become “other”, but the code 0 is in use and has no name. Name the classes with a legend.</source>
   <translation>El terreno sin dibujar pasaría a ser «other», pero el código 0 está en uso y no tiene nombre. Nombre las clases con una leyenda.</translation>
  </message>
  <message>
   <source>Unpacking the bundle</source>
   <translation>Desempaquetando el paquete sin conexión</translation>
  </message>
  <message>
   <source>User's accuracy</source>
   <translation>Exactitud del usuario</translation>
  </message>
  <message>
   <source>Validation labels</source>
   <translation>Etiquetas de validación</translation>
  </message>
  <message>
   <source>Value</source>
   <translation>Valor</translation>
  </message>
  <message>
   <source>Values to classes</source>
   <translation>Valores a clases</translation>
  </message>
  <message>
   <source>Vectorize</source>
   <translation>Vectorizar</translation>
  </message>
  <message>
   <source>Vegetation</source>
   <translation>Vegetación</translation>
  </message>
  <message>
   <source>Vegetation labels</source>
   <translation>Etiquetas de vegetación</translation>
  </message>
  <message>
   <source>Waiting for a worker: the Dask cluster at {address} has none.</source>
   <translation>Esperando a un trabajador: el clúster Dask de {address} no tiene ninguno.</translation>
  </message>
  <message>
   <source>Water</source>
   <translation>Agua</translation>
  </message>
  <message>
   <source>Water labels</source>
   <translation>Etiquetas de agua</translation>
  </message>
  <message>
   <source>What lies at the middle of the ring? Press its key, or click its class.</source>
   <translation>¿Qué hay en el centro del anillo? Pulse su tecla o haga clic en su clase.</translation>
  </message>
  <message>
   <source>What to fetch of a web layer. By default, the extent of the labels.</source>
   <translation>Qué descargar de una capa web. Por defecto, la extensión de las etiquetas.</translation>
  </message>
  <message>
   <source>What training would make of the labels.</source>
   <translation>Cómo interpretaría el entrenamiento las etiquetas.</translation>
  </message>
  <message>
   <source>Where it is unsure</source>
   <translation>Dónde duda</translation>
  </message>
  <message>
   <source>Where the map is right and wrong.</source>
   <translation>Dónde acierta y dónde falla el mapa.</translation>
  </message>
  <message>
   <source>Where the map is wrong, paint and make it again.</source>
   <translation>Donde el mapa se equivoque, pinte y vuelva a hacerlo.</translation>
  </message>
  <message>
   <source>Where zones overlap, the sum counts that ground more than once.</source>
   <translation>Donde las zonas se solapan, la suma cuenta ese terreno más de una vez.</translation>
  </message>
  <message>
   <source>Whether the engine works</source>
   <translation>Si el motor funciona</translation>
  </message>
  <message>
   <source>With no field, the layer's name is the class.</source>
   <translation>Sin campo, la clase es el nombre de la capa.</translation>
  </message>
  <message>
   <source>Without the confidence of both maps, their mistakes count as change. Ask “Segment an image” for CONFIDENCE, and give it here.</source>
   <translation>Sin la confianza de ambos mapas, sus errores cuentan como cambio. Pida CONFIDENCE a «Segmentar una imagen» e indíquela aquí.</translation>
  </message>
  <message>
   <source>Writes a model as an ONNX file that follows the convention of the Deepness plugin.</source>
   <translation>Escribe un modelo como archivo ONNX según la convención del complemento Deepness.</translation>
  </message>
  <message>
   <source>Writing the bundle</source>
   <translation>Escribiendo el paquete sin conexión</translation>
  </message>
  <message>
   <source>Writing the change map</source>
   <translation>Escribiendo el mapa de cambios</translation>
  </message>
  <message>
   <source>Your answers are kept.</source>
   <translation>Sus respuestas se conservan.</translation>
  </message>
  <message>
   <source>Your classes</source>
   <translation>Sus clases</translation>
  </message>
  <message>
   <source>Zone</source>
   <translation>Zona</translation>
  </message>
  <message>
   <source>Zones</source>
   <translation>Zonas</translation>
  </message>
  <message>
   <source>about {share}%</source>
   <translation>cerca del {share} %</translation>
  </message>
  <message>
   <source>auto installs CUDA support if there is an NVIDIA card that can use it.</source>
   <translation>auto instala la compatibilidad con CUDA si hay una tarjeta NVIDIA que pueda usarla.</translation>
  </message>
  <message>
   <source>auto takes a GPU if one works, and otherwise the CPU.</source>
   <translation>auto usa una GPU si funciona y, si no, la CPU.</translation>
  </message>
  <message>
   <source>changed</source>
   <translation>cambiado</translation>
  </message>
  <message>
   <source>dcam has a colour and a grey encoder. The others are variants for comparison.</source>
   <translation>dcam tiene un codificador de color y otro de grises. Las demás son variantes para comparar.</translation>
  </message>
  <message>
   <source>fast suits a laptop; accurate needs a GPU or a long run; paper is the published network, from scratch.</source>
   <translation>fast es para un portátil; accurate necesita una GPU o una ejecución larga; paper es la red publicada, desde cero.</translation>
  </message>
  <message>
   <source>hold-out</source>
   <translation>reservado</translation>
  </message>
  <message>
   <source>left out</source>
   <translation>excluido</translation>
  </message>
  <message>
   <source>mIoU on the labels (not the accuracy of the map)</source>
   <translation>mIoU en las etiquetas (no es la exactitud del mapa)</translation>
  </message>
  <message>
   <source>map units</source>
   <translation>unidades del mapa</translation>
  </message>
  <message>
   <source>min</source>
   <translation>min</translation>
  </message>
  <message>
   <source>no change</source>
   <translation>sin cambio</translation>
  </message>
  <message>
   <source>of a map of this imagery should be right</source>
   <translation>de un mapa de estas imágenes debería ser correcto</translation>
  </message>
  <message>
   <source>right</source>
   <translation>correcto</translation>
  </message>
  <message>
   <source>the server's answer is not a whole picture. {text}</source>
   <translation>la respuesta del servidor no es una imagen completa. {text}</translation>
  </message>
  <message>
   <source>too scarce to hold out</source>
   <translation>demasiado escasa para reservar</translation>
  </message>
  <message>
   <source>training</source>
   <translation>entrenamiento</translation>
  </message>
  <message>
   <source>uncertain</source>
   <translation>incierto</translation>
  </message>
  <message>
   <source>unchanged</source>
   <translation>sin cambiar</translation>
  </message>
  <message>
   <source>unknown: it is ignored, and the classes cover all the ground. other: everything of interest is drawn. auto: like unknown, but refuses labels whose classes cannot cover the ground.</source>
   <translation>unknown: se ignora, y las clases cubren todo el terreno. other: todo lo de interés está dibujado. auto: como unknown, pero rechaza etiquetas cuyas clases no pueden cubrir el terreno.</translation>
  </message>
  <message>
   <source>unscored</source>
   <translation>sin evaluar</translation>
  </message>
  <message>
   <source>wrong</source>
   <translation>incorrecto</translation>
  </message>
  <message>
   <source>{count} bands</source>
   <translation>{count} bandas</translation>
  </message>
  <message>
   <source>{count} curved geometries were cut into straight segments.</source>
   <translation>{count} geometrías curvas se dividieron en segmentos rectos.</translation>
  </message>
  <message>
   <source>{count} features have no class and were skipped.</source>
   <translation>{count} objetos no tienen clase y se omitieron.</translation>
  </message>
  <message>
   <source>{count} features have no geometry and were skipped.</source>
   <translation>{count} objetos no tienen geometría y se omitieron.</translation>
  </message>
  <message>
   <source>{count} features lie off the image.</source>
   <translation>{count} objetos quedan fuera de la imagen.</translation>
  </message>
  <message>
   <source>{count} invalid geometries were repaired.</source>
   <translation>Se repararon {count} geometrías no válidas.</translation>
  </message>
  <message>
   <source>{count} labelled pixels lack band {band}.</source>
   <translation>A {count} píxeles etiquetados les falta la banda {band}.</translation>
  </message>
  <message>
   <source>{count} labelled pixels lie on no-data and were left out.</source>
   <translation>{count} píxeles etiquetados están sobre zonas sin datos y se excluyeron.</translation>
  </message>
  <message>
   <source>{count} lines were widened.</source>
   <translation>Se ensancharon {count} líneas.</translation>
  </message>
  <message>
   <source>{count} pixels lack band {band}, and are no-data.</source>
   <translation>A {count} píxeles les falta la banda {band}, y quedan sin datos.</translation>
  </message>
  <message>
   <source>{count} pixels lie under features of different classes.</source>
   <translation>{count} píxeles están bajo objetos de clases distintas.</translation>
  </message>
  <message>
   <source>{count} points were made into small discs.</source>
   <translation>{count} puntos se convirtieron en pequeños discos.</translation>
  </message>
  <message>
   <source>{count} polygons hold no pixel's centre, so each labels the pixel that it lies in.</source>
   <translation>{count} polígonos no contienen el centro de ningún píxel, así que cada uno etiqueta el píxel en el que está.</translation>
  </message>
  <message>
   <source>{count} reference pixels lay on the model's training labels and were left out.</source>
   <translation>{count} píxeles de referencia estaban sobre las etiquetas de entrenamiento del modelo y se excluyeron.</translation>
  </message>
  <message>
   <source>{count} reference pixels lie on the training labels and were left out.</source>
   <translation>{count} píxeles de referencia están sobre las etiquetas de entrenamiento y se excluyeron.</translation>
  </message>
  <message>
   <source>{count} steps</source>
   <translation>{count} pasos</translation>
  </message>
  <message>
   <source>{count} steps on {device} · weights of step {step}</source>
   <translation>{count} pasos en {device} · pesos del paso {step}</translation>
  </message>
  <message>
   <source>{count} zones have no area and were skipped.</source>
   <translation>{count} zonas no tienen superficie y se omitieron.</translation>
  </message>
  <message>
   <source>{crs} is not a known CRS.</source>
   <translation>{crs} no es un SRC conocido.</translation>
  </message>
  <message>
   <source>{first} and {other} look like two bands of one image. Give further bands as MORE_BANDS. MORE_INPUTS is for further images; if these are two dates of one band, put the year in their names.</source>
   <translation>{first} y {other} parecen dos bandas de una misma imagen. Indique las bandas adicionales en MORE_BANDS. MORE_INPUTS es para más imágenes; si son dos fechas de una banda, ponga el año en sus nombres.</translation>
  </message>
  <message>
   <source>{first} has {count} bands but {other} has {other_count}. Choose some with BANDS or, if these are further bands of one image, give them as MORE_BANDS.</source>
   <translation>{first} tiene {count} bandas, pero {other} tiene {other_count}. Elija algunas con BANDS o, si son más bandas de una misma imagen, indíquelas en MORE_BANDS.</translation>
  </message>
  <message>
   <source>{folder} is not a folder.</source>
   <translation>{folder} no es una carpeta.</translation>
  </message>
  <message>
   <source>{folder} must hold one file with the name of each image, but does not for: {names}.</source>
   <translation>{folder} debe contener un archivo con el nombre de cada imagen, pero no es así para: {names}.</translation>
  </message>
  <message>
   <source>{image} has an EXIF rotation, so {labels} may have been drawn on a turned picture. Save the image without that rotation, turned as the labels are.</source>
   <translation>{image} tiene una rotación EXIF, así que {labels} puede haberse dibujado sobre la imagen girada. Guarde la imagen sin esa rotación, orientada como las etiquetas.</translation>
  </message>
  <message>
   <source>{image} has more than one label file: {names}.</source>
   <translation>{image} tiene más de un archivo de etiquetas: {names}.</translation>
  </message>
  <message>
   <source>{image} in colour</source>
   <translation>{image} en color</translation>
  </message>
  <message>
   <source>{layer} has more than {limit} shapes on the image, which is too many to paint in. Give it to “Make a map from labels” in the toolbox.</source>
   <translation>{layer} tiene más de {limit} formas sobre la imagen, demasiadas para pintar en ella. Úsela con «Hacer un mapa a partir de etiquetas» en la caja de herramientas.</translation>
  </message>
  <message>
   <source>{layer} has no field “{field}”. Its fields are: {fields}.</source>
   <translation>{layer} no tiene el campo «{field}». Sus campos son: {fields}.</translation>
  </message>
  <message>
   <source>{layer} has no polygons.</source>
   <translation>{layer} no tiene polígonos.</translation>
  </message>
  <message>
   <source>{layer} has unsaved edits, and is stored in {path}. Save or discard them first.</source>
   <translation>{layer} tiene cambios sin guardar y está almacenada en {path}. Guárdelos o descártelos primero.</translation>
  </message>
  <message>
   <source>{layer} is a web layer, which has no size of its own. Give EXTENT and RESOLUTION.</source>
   <translation>{layer} es una capa web, que no tiene tamaño propio. Indique EXTENT y RESOLUTION.</translation>
  </message>
  <message>
   <source>{megapixels} megapixels: roughly {time} on this CPU, and up to {size} MB of disk.</source>
   <translation>{megapixels} megapíxeles: aproximadamente {time} en esta CPU y hasta {size} MB de disco.</translation>
  </message>
  <message>
   <source>{missing} of the {count} points have no class yet.</source>
   <translation>{missing} de los {count} puntos aún no tienen clase.</translation>
  </message>
  <message>
   <source>{name} must be 0 or more, not {value}.</source>
   <translation>{name} debe ser 0 o más, no {value}.</translation>
  </message>
  <message>
   <source>{name} must be above 0, not {value}.</source>
   <translation>{name} debe ser mayor que 0, no {value}.</translation>
  </message>
  <message>
   <source>{name} must be whole numbers such as 1,2,3, not {value}.</source>
   <translation>{name} deben ser números enteros como 1,2,3, no {value}.</translation>
  </message>
  <message>
   <source>{other} and {image} differ in size, and there is no georeference to align them.</source>
   <translation>{other} y {image} difieren en tamaño y no hay georreferencia para alinearlos.</translation>
  </message>
  <message>
   <source>{other} does not overlap {image}. Check that the CRS of each is right.</source>
   <translation>{other} no se superpone con {image}. Compruebe que el SRC de cada uno sea correcto.</translation>
  </message>
  <message>
   <source>{path} cannot be placed beside the other sheets. Check its georeference and CRS.</source>
   <translation>{path} no se puede situar junto a las demás hojas. Compruebe su georreferencia y su SRC.</translation>
  </message>
  <message>
   <source>{path} does not hold the weights of {encoder}: {cause}</source>
   <translation>{path} no contiene los pesos de {encoder}: {cause}</translation>
  </message>
  <message>
   <source>{path} exists, and may hold labels. Choose another name.</source>
   <translation>{path} ya existe y puede contener etiquetas. Elija otro nombre.</translation>
  </message>
  <message>
   <source>{path} has a layer “{layer}” that DCAM did not write. Choose another name.</source>
   <translation>{path} tiene una capa «{layer}» que DCAM no escribió. Elija otro nombre.</translation>
  </message>
  <message>
   <source>{path} has no CRS, so its units are taken to be metres.</source>
   <translation>{path} no tiene SRC, así que sus unidades se toman como metros.</translation>
  </message>
  <message>
   <source>{path} has no class named “{name}”.</source>
   <translation>{path} no tiene ninguna clase llamada «{name}».</translation>
  </message>
  <message>
   <source>{path} has no valid pixels to classify.</source>
   <translation>{path} no tiene píxeles válidos que clasificar.</translation>
  </message>
  <message>
   <source>{path} has no valid pixels to classify: they lack band {band}.</source>
   <translation>{path} no tiene píxeles válidos que clasificar: les falta la banda {band}.</translation>
  </message>
  <message>
   <source>{path} has pixels of {own} m, too coarse to read at {resolution} m. Use finer imagery, train a model on this imagery, or set RESOLUTION to {own}.</source>
   <translation>{path} tiene píxeles de {own} m, demasiado gruesos para leerlos a {resolution} m. Use imágenes más finas, entrene un modelo con estas imágenes o ponga RESOLUTION en {own}.</translation>
  </message>
  <message>
   <source>{path} has the newer model format {version}. Upgrade the plugin to open it.</source>
   <translation>{path} tiene el formato de modelo {version}, más reciente. Actualice el complemento para abrirlo.</translation>
  </message>
  <message>
   <source>{path} has {count} bands, so bands {bands} cannot be read. Set BANDS.</source>
   <translation>{path} tiene {count} bandas, así que no se pueden leer las bandas {bands}. Indique BANDS.</translation>
  </message>
  <message>
   <source>{path} has {count} bands, so it is not a class raster.</source>
   <translation>{path} tiene {count} bandas, así que no es un ráster de clases.</translation>
  </message>
  <message>
   <source>{path} holds complex numbers, not an image.</source>
   <translation>{path} contiene números complejos, no una imagen.</translation>
  </message>
  <message>
   <source>{path} holds several rasters. Give one of these, and any others as MORE_BANDS: {names}.</source>
   <translation>{path} contiene varios rásteres. Indique uno de estos, y los demás en MORE_BANDS: {names}.</translation>
  </message>
  <message>
   <source>{path} holds values that are not among the classes that it lists.</source>
   <translation>{path} contiene valores que no están entre las clases que declara.</translation>
  </message>
  <message>
   <source>{path} holds {count} answered sample points, which would be lost. Choose another name.</source>
   <translation>{path} contiene {count} puntos de muestra respondidos, que se perderían. Elija otro nombre.</translation>
  </message>
  <message>
   <source>{path} is missing or is of another map, so objects that touch are not parted. Keep it beside the map.</source>
   <translation>{path} falta o es de otro mapa, así que los objetos que se tocan no se separan. Consérvelo junto al mapa.</translation>
  </message>
  <message>
   <source>{path} is not a .safetensors file.</source>
   <translation>{path} no es un archivo .safetensors.</translation>
  </message>
  <message>
   <source>{path} is not a DCAM model.</source>
   <translation>{path} no es un modelo DCAM.</translation>
  </message>
  <message>
   <source>{path} is not a class raster: it needs whole numbers from 0 to {limit}.</source>
   <translation>{path} no es un ráster de clases: necesita números enteros de 0 a {limit}.</translation>
  </message>
  <message>
   <source>{path} is not a whole DCAM bundle: {cause}</source>
   <translation>{path} no es un paquete sin conexión de DCAM completo: {cause}</translation>
  </message>
  <message>
   <source>{path} is not an ONNX segmentation model in Deepness's convention: {cause}</source>
   <translation>{path} no es un modelo de segmentación ONNX según la convención de Deepness: {cause}</translation>
  </message>
  <message>
   <source>{path} is not the confidence of this map: it needs one band on the same grid.</source>
   <translation>{path} no es la confianza de este mapa: necesita una banda en la misma malla.</translation>
  </message>
  <message>
   <source>{path} is open, in QGIS or another program, or may not be changed. Remove its layer from the project, or choose another name.</source>
   <translation>{path} está abierto, en QGIS o en otro programa, o no puede modificarse. Quite su capa del proyecto o elija otro nombre.</translation>
  </message>
  <message>
   <source>{path} or the model changed or vanished during the run.</source>
   <translation>{path} o el modelo cambió o desapareció durante la ejecución.</translation>
  </message>
  <message>
   <source>{path} was made for {theirs}, and this machine is {ours}.</source>
   <translation>{path} se hizo para {theirs}, y este equipo es {ours}.</translation>
  </message>
  <message>
   <source>{path} would share its .prj or .dbf with {other}. Choose another name.</source>
   <translation>{path} compartiría su .prj o .dbf con {other}. Elija otro nombre.</translation>
  </message>
  <message>
   <source>{share} of the map is right, by {count} random points.</source>
   <translation>El {share} del mapa es correcto, según {count} puntos al azar.</translation>
  </message>
  <message>
   <source>{share} of this ground is unlike anything that the model was trained on. Click a few examples of each class here, and train with this model as BASE_MODEL.</source>
   <translation>El {share} de este terreno no se parece a nada de lo que entrenó al modelo. Marque aquí unos pocos ejemplos de cada clase y entrene con este modelo como BASE_MODEL.</translation>
  </message>
  <message>
   <source>{share}% of the map lies under the training labels. It was not sampled, and counts as it is mapped.</source>
   <translation>El {share} % del mapa está bajo las etiquetas de entrenamiento. No se muestreó y cuenta tal como está cartografiado.</translation>
  </message>
  <message>
   <source>{subject} has {count} {unit}; the limit is {limit}.</source>
   <translation>{subject} tiene {count} {unit}; el límite es {limit}.</translation>
  </message>
  <message>
   <source>“Select an object” needs {name}, which could not be downloaded ({cause}). The other tools work without it.</source>
   <translation>«Seleccionar un objeto» necesita {name}, que no se pudo descargar ({cause}). Las demás herramientas funcionan sin él.</translation>
  </message>
 </context>
</TS>